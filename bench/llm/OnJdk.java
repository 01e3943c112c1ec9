package llm;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ShortBuffer;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import jtg.api.GpuScope;
import jtg.api.IntBiConsumer;
import jtg.api.IntTriConsumer;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;

/** Runs the model's own classes without jtg: its loops are parallel streams, and its buffers are arrays. */
final class OnJdk extends Loops {
    OnJdk() {
        super(true);
    }

    @Override
    void forEach(int count, IntConsumer body) {
        IntStream.range(0, count).parallel().forEach(body);
    }

    @Override
    void forEach(int width, int height, IntBiConsumer body) {
        forEach(width * height, i -> body.accept(i % width, i / width));
    }

    @Override
    void forEach(int width, int height, int depth, IntTriConsumer body) {
        forEach(width * height * depth, i -> body.accept(i % width, i / width % height, i / width / height));
    }

    @Override
    int placeOfLargest(GpuBuffer<float[]> values) {
        float[] all = values.array();
        return IntStream.range(0, all.length).parallel().reduce((a, b) -> all[b] > all[a] ? b : a).orElseThrow();
    }

    /** It has only what the model calls. */
    static GpuScope scope() {
        return proxy(GpuScope.class, (method, given) -> switch (method) {
            case "allocate" -> new Heap<>(Array.newInstance(((Class<?>) given[0]).componentType(), (int) given[1]), 0);
            case "upload" -> new Heap<>(given[0], 0);
            case "record" -> proxy(GpuRecording.class, (submit, none) -> {
                ((Runnable) given[0]).run();
                return null;
            });
            default -> throw new UnsupportedOperationException(method);
        });
    }

    private static <T> T proxy(Class<T> type, BiFunction<String, Object[], Object> answer) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type},
                (self, method, given) -> answer.apply(method.getName(), given)));
    }

    /** A class of its own, so that the JIT compiler inlines {@code array}. A slice is only ever written. */
    private record Heap<A>(A array, int first, int length) implements GpuBuffer<A> {
        Heap(A array, int first) {
            this(array, first, Array.getLength(array));
        }

        @Override
        public GpuBuffer<A> slice(int from, int count) {
            return new Heap<>(array, first + from, count);
        }

        @Override
        public void write(A from) {
            System.arraycopy(from, 0, array, first, length);
        }

        @Override
        public void write(Buffer from) {
            ((ShortBuffer) from).get(from.position(), (short[]) array, first, length);
        }

        @Override
        public Class<A> arrayType() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void read(A to) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void read(Buffer to) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void writeSegment(Object from) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void readSegment(Object to) {
            throw new UnsupportedOperationException();
        }

        @Override
        public A toArray() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void copyFrom(GpuBuffer<A> from) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void close() {
            throw new UnsupportedOperationException();
        }
    }
}
