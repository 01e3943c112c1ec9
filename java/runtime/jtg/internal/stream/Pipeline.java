package jtg.internal.stream;

import java.lang.reflect.Array;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import jtg.internal.device.Column;
import jtg.internal.device.FastMath;
import jtg.internal.device.Maps;
import jtg.internal.device.Monoid;
import jtg.internal.device.NumberType;
import jtg.internal.device.Source;
import jtg.internal.scope.Workspace;
import jtg.runtime.GpuBuffer;

/** A stream of any type. Nothing runs before its terminal operation, and then stages fuse as far as they can. */
public final class Pipeline<T> {
    /** The first window that a search tries. */
    private static final int FIRST_GUESS = 1 << 20;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - Long.BYTES;

    /** The first {@code count} numbers of a scratch buffer. */
    private record Stored<T>(Column.Numbers<T> column, int count) {}

    private final NumberType<T> type;
    /** The array or buffer that it starts from, if any. */
    private final Object data;
    private final Function<Workspace, Elements<T>> start;
    private boolean isUsed;

    private Pipeline(NumberType<T> type, Object data, Function<Workspace, Elements<T>> start) {
        this.type = type;
        this.data = data;
        this.start = start;
    }

    public static <T> Pipeline<T> of(NumberType<T> type, Object data, int from, int to) {
        Column.Numbers<T> column = ArrayOperations.partOf(type, data, from, to);
        return new Pipeline<>(type, data, workspace -> Elements.of(column, to - from));
    }

    public static Pipeline<Integer> ints(int first, long size) {
        return new Pipeline<>(NumberType.INTS, null,
                workspace -> new Elements<>(size, false, skipped -> new Source.IntRange((int) (first + skipped))));
    }

    /** The numbers up to and with {@code last}. If no long can count them, nothing may rely on their number. */
    public static Pipeline<Long> longs(long first, long last) {
        boolean isEndless = first <= last && last - first + 1 <= 0;
        long size = isEndless ? Long.MAX_VALUE : first > last ? 0 : last - first + 1;
        return new Pipeline<>(NumberType.LONGS, null,
                workspace -> new Elements<>(size, isEndless, skipped -> new Source.LongRange(first + skipped)));
    }

    private void use() {
        if (isUsed) {
            throw new IllegalStateException("a stream can be used only once");
        }
        isUsed = true;
    }

    private <R> Pipeline<R> then(NumberType<R> result, BiFunction<Workspace, Elements<T>, Elements<R>> stage) {
        use();
        return new Pipeline<>(result, data, workspace -> stage.apply(workspace, start.apply(workspace)));
    }

    private <R> R finish(BiFunction<Workspace, Elements<T>, R> operation) {
        use();
        return Workspace.use(data, workspace -> operation.apply(workspace, start.apply(workspace)));
    }

    public <R> Pipeline<R> map(NumberType<R> result, Function<T, R> function) {
        return then(result, (workspace, elements) -> elements.map(function));
    }

    public Pipeline<T> filter(Predicate<T> test) {
        return then(type,
                (workspace, elements) -> elements.through(source -> new Source.Filtered<>(source, test), true));
    }

    public Pipeline<T> sorted() {
        return then(type, (workspace, elements) -> {
            Stored<T> stored = store(workspace, elements);
            if (stored.count > 1) {
                Primitives.of(workspace).sort(stored.column, stored.count);
            }
            return Elements.of(stored.column, stored.count);
        });
    }

    /** At most {@code limit} elements, after the first {@code skip}. */
    public Pipeline<T> slice(long skip, long limit) {
        if (skip < 0 || limit < 0) {
            throw new IllegalArgumentException(Long.toString(Math.min(skip, limit)));
        }
        return then(type, (workspace, all) -> {
            long end = skip + Math.min(limit, Long.MAX_VALUE - skip);
            Elements<T> elements = all.isFiltered() ? firstOf(workspace, all, end) : all;
            return new Elements<>(Math.max(Math.min(elements.size() - skip, limit), 0), false,
                    first -> elements.from().apply(skip + first));
        });
    }

    /** At least so many of the elements, if there are. */
    private Elements<T> firstOf(Workspace workspace, Elements<T> elements, long wanted) {
        Stored<T> stored = compact(workspace, elements, wanted);
        return Elements.of(stored.column, stored.count);
    }

    private static int checkedLength(long size) {
        if (size > LONGEST_ARRAY) {
            throw new IllegalArgumentException("a stream of " + size + " elements is too long for an array");
        }
        return (int) size;
    }

    private Column.Numbers<T> scratch(Workspace workspace, int count) {
        return new Column.Numbers<>(type, workspace.borrow(type.arrayType(), count), 0);
    }

    private Stored<T> store(Workspace workspace, Elements<T> elements) {
        if (elements.isFiltered()) {
            return compact(workspace, elements, Long.MAX_VALUE);
        }
        Column.Numbers<T> column = scratch(workspace, checkedLength(elements.size()));
        fill(workspace, elements, column.data());
        return new Stored<>(column, (int) elements.size());
    }

    private void fill(Workspace workspace, Elements<T> elements, Object target) {
        workspace.launch(new Maps.Fill<>(elements.from().apply(0), type, target), (int) elements.size(), 1);
    }

    /** Stops once it has so many. A long stream goes in windows, since its filter may leave few. */
    private Stored<T> compact(Workspace workspace, Elements<T> elements, long wanted) {
        int longestWindow = 1 << 25;
        int window = wanted < elements.size() ? FIRST_GUESS : longestWindow;
        int room = (int) Math.min(elements.size(), window);
        Column.Numbers<T> column = scratch(workspace, room);
        int count = 0;
        for (long first = 0; first < elements.size() && count < wanted; ) {
            int length = (int) Math.min(elements.size() - first, window);
            if (length > room - count) {
                checkedLength((long) count + length);
                room = (int) Math.min(Math.min(2L * count + length, count + elements.size() - first), LONGEST_ARRAY);
                Column.Numbers<T> larger = scratch(workspace, room);
                workspace.copy(column.data(), 0, larger.data(), 0, count);
                column = larger;
            }
            Source<T> source = elements.from().apply(first);
            Column.Numbers<T> rest = new Column.Numbers<>(type, column.data(), count);
            count += workspace.inStep(() -> Primitives.of(workspace).compact(source, length, rest));
            first += length;
            window = (int) Math.min(4L * window, longestWindow);
        }
        return new Stored<>(column, count);
    }

    public void forEach(Consumer<T> action) {
        forEach(action, null);
    }

    /** @param given the action as the user gave it */
    public void forEach(Consumer<T> action, Object given) {
        finish((workspace, elements) -> {
            for (long first = 0; first < elements.size(); first += elements.windowAt(first)) {
                Source<T> source = elements.from().apply(first);
                workspace.launchOrRecord(
                        FastMath.taskFor(given, new Maps.ForEach<>(source, action)), elements.windowAt(first), 1, 1);
            }
            return null;
        });
    }

    public Object toArray() {
        return finish((workspace, elements) -> collect(workspace, elements,
                length -> Array.newInstance(type.arrayType().getComponentType(), length)));
    }

    @SuppressWarnings("unchecked") // The caller names the stream's own type.
    public <A> GpuBuffer<A> toBuffer(Class<A> arrayType) {
        return (GpuBuffer<A>) finish((workspace, elements) -> collect(workspace, elements,
                length -> workspace.allocate(arrayType, length)));
    }

    public <A> GpuBuffer<A> toBuffer(GpuBuffer<A> target) {
        Column.Numbers<T> column = ArrayOperations.partOf(type, target, 0, target.length());
        use();
        return target.slice(0, Workspace.use(target, workspace -> write(workspace, start.apply(workspace), column)));
    }

    /** Gives the number of elements. They take a detour if they might not fit, or might overwrite their source. */
    private int write(Workspace workspace, Elements<T> elements, Column.Numbers<T> target) {
        int room = ArrayOperations.lengthOf(target.data());
        if (elements.size() == 0) {
            return 0;
        }
        if (elements.size() <= room && !Workspace.shareMemory(data, target.data())) {
            if (elements.isFiltered()) {
                return Primitives.of(workspace).compact(elements.from().apply(0), (int) elements.size(), target);
            }
            fill(workspace, elements, target.data());
            return (int) elements.size();
        }
        Stored<T> stored = store(workspace, elements);
        if (stored.count > room) {
            throw new IllegalArgumentException(stored.count + " elements do not fit in a buffer of " + room);
        }
        workspace.copy(stored.column.data(), 0, target.data(), 0, stored.count);
        return stored.count;
    }

    private Object collect(Workspace workspace, Elements<T> elements, IntFunction<Object> allocate) {
        if (!elements.isFiltered()) {
            Object result = allocate.apply(checkedLength(elements.size()));
            if (elements.from().apply(0) instanceof Column.Numbers<T> column && column.data() instanceof GpuBuffer<?>) {
                workspace.copy(column.data(), column.first(), result, 0, (int) elements.size());
            } else {
                fill(workspace, elements, result);
            }
            return result;
        }
        Stored<T> stored = store(workspace, elements);
        Object result = allocate.apply(stored.count);
        workspace.copy(stored.column.data(), 0, result, 0, stored.count);
        return result;
    }

    /** As in the JDK, no stage runs where the count follows from the source. */
    public long count() {
        return finish((workspace, elements) -> !elements.isFiltered() ? elements.size()
                : Reductions.inAnyOrder(workspace, elements.map(value -> 1L), Monoid.Sum.OF_LONGS));
    }

    /** For a commutative monoid of jtg's own. */
    public <A> A fold(Function<T, A> lift, Monoid<A> monoid) {
        return finish((workspace, elements) -> Reductions.inAnyOrder(workspace, elements.map(lift), monoid));
    }

    /** For {@code min} and {@code max}. Gives null if there are no elements. */
    public T extreme(BinaryOperator<T> operator) {
        return finish((workspace, elements) ->
                Reductions.inAnyOrder(workspace, elements, new Monoid.Operator<>(type, operator)));
    }

    /** The identity may be null. It is the result if there are no elements. */
    public T reduce(T identity, BinaryOperator<T> operator) {
        return finish((workspace, elements) ->
                Reductions.inOrder(workspace, elements, new Monoid.Operator<>(type, operator), identity));
    }

    /** Gives null if there is none. The windows grow, so the work is in proportion to how far it has to look. */
    public T findFirst() {
        return finish((workspace, elements) -> {
            Monoid.First earliest = new Monoid.First();
            long window = elements.isFiltered() ? FIRST_GUESS : 1;
            for (long first = 0; first < elements.size(); window = Math.min(4 * window, Elements.WINDOW)) {
                int length = (int) Math.min(elements.size() - first, window);
                Monoid.Found found = Reductions.inAnyOrder(
                        workspace, new Source.Numbered<>(elements.from().apply(first), type), length, earliest);
                if (found.index() < length) {
                    return type.withBits(found.bits());
                }
                first += length;
            }
            return null;
        });
    }
}
