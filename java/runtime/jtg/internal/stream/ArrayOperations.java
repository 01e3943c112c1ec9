package jtg.internal.stream;

import java.lang.reflect.Array;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import jtg.internal.device.Column;
import jtg.internal.device.Maps;
import jtg.internal.device.NumberType;
import jtg.internal.device.Source;
import jtg.internal.scope.Workspace;
import jtg.runtime.GpuBuffer;

/** What {@code GpuArrays} does, for any type. {@code data} is an array or a buffer. */
public final class ArrayOperations {
    private ArrayOperations() {}

    static int lengthOf(Object data) {
        return data instanceof GpuBuffer<?> buffer ? buffer.length() : Array.getLength(data);
    }

    /** Throws as {@code java.util.Arrays} does. */
    static <T> Column.Numbers<T> partOf(NumberType<T> type, Object data, int from, int to) {
        if (data instanceof GpuBuffer<?> buffer && buffer.arrayType() != type.arrayType()) {
            throw new ClassCastException(buffer + " is used as one of " + type.arrayType().getTypeName());
        }
        int length = lengthOf(data);
        if (from > to) {
            throw new IllegalArgumentException("the range starts at " + from + ", after its end at " + to);
        }
        if (from < 0 || to > length) {
            throw new ArrayIndexOutOfBoundsException(
                    "the range from " + from + " to " + to + " is out of bounds for length " + length);
        }
        return new Column.Numbers<>(type, data, from);
    }

    public static <T> void setAll(NumberType<T> type, Object data, Function<Integer, T> generator) {
        int length = lengthOf(data);
        partOf(type, data, 0, length);
        run(data, new Maps.Fill<>(new Source.Mapped<>(new Source.Indices(), generator), type, data), length, 1, 1);
    }

    public static <T> void fill(NumberType<T> type, Object data, int from, int to, T value) {
        run(data, new Maps.Copy<>(new Source.Repeated<>(value), partOf(type, data, from, to)), to - from, 1, 1);
    }

    public static void run(Object data, Runnable task, int width, int height, int depth) {
        Workspace.use(data, workspace -> {
            workspace.launchOrRecord(task, width, height, depth);
            return null;
        });
    }

    public static <T> void sort(NumberType<T> type, Object data, int from, int to) {
        inPlace(partOf(type, data, from, to), to - from, (primitives, column) -> primitives.sort(column, to - from));
    }

    public static <T> void scan(NumberType<T> type, Object data, int from, int to, BinaryOperator<T> operator) {
        inPlace(partOf(type, data, from, to), to - from,
                (primitives, column) -> primitives.scan(column, to - from, operator));
    }

    /** A Java array crosses to the device and back once, however many kernels there are. */
    private static <T> void inPlace(Column.Numbers<T> part, int count, BiConsumer<Primitives, Column.Numbers<T>> work) {
        if (count <= 1) {
            return;
        }
        Workspace.use(part.data(), workspace -> {
            if (part.data() instanceof GpuBuffer<?> || workspace.sharesHostMemory()) {
                work.accept(Primitives.of(workspace), part);
                return null;
            }
            Object copy = workspace.borrow(part.type().arrayType(), count);
            workspace.copy(part.data(), part.first(), copy, 0, count);
            work.accept(Primitives.of(workspace), new Column.Numbers<>(part.type(), copy, 0));
            workspace.copy(copy, 0, part.data(), part.first(), count);
            return null;
        });
    }
}
