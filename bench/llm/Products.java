package llm;

import java.util.Locale;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.GpuStream;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;

/** Square products of 16-bit floats, with a result in the same format. */
record Products(int size, boolean isBfloat, GpuBuffer<short[]> a, GpuBuffer<short[]> b, GpuBuffer<short[]> c) {
    private static final int REPEATS = 10;

    static void time(GpuScope scope, int size) {
        for (boolean isBfloat : new boolean[] {false, true}) {
            Products products = new Products(size, isBfloat, scope.allocate(short[].class, size * size),
                    scope.allocate(short[].class, size * size), scope.allocate(short[].class, size * size));
            products.fill();
            products.report(scope, false);
            products.report(scope, true);
        }
    }

    private Format format() {
        return isBfloat ? new Bfloat() : new Ieee();
    }

    private void fill() {
        Format format = format();
        GpuStream.range(0, size * size).forEach(i -> {
            a.array()[i] = format.narrow(RandomWeights.noise(1, i));
            b.array()[i] = format.narrow(RandomWeights.noise(2, i));
        });
    }

    private interface Format {
        float widen(short bits);

        short narrow(float x);
    }

    private record Ieee() implements Format {
        @Override
        public float widen(short bits) {
            return GPU.float16ToFloat(bits);
        }

        @Override
        public short narrow(float x) {
            return GPU.floatToFloat16(x);
        }
    }

    private record Bfloat() implements Format {
        @Override
        public float widen(short bits) {
            return GPU.bfloat16ToFloat(bits);
        }

        @Override
        public short narrow(float x) {
            return GPU.floatToBfloat16(x);
        }
    }

    private interface Place {
        int of(int k, int column);
    }

    private void report(GpuScope scope, boolean isTransposed) {
        Format format = format();
        Place inB = isTransposed ? (k, column) -> column * size + k : (k, column) -> k * size + column;
        GpuRecording product = scope.record(() -> GpuStream.forEach(size, size, GpuStream.fastMath((x, y) -> {
            float sum = 0;
            for (int k = 0; k < size; k++) {
                sum += format.widen(a.array()[y * size + k]) * format.widen(b.array()[inB.of(k, x)]);
            }
            c.array()[y * size + x] = format.narrow(sum);
        })));
        double seconds = Bench.median(9, () -> scope.time(() -> {
            for (int i = 0; i < REPEATS; i++) {
                product.submit();
            }
        }).toNanos() * 1e-9 / REPEATS);
        check(inB);
        System.out.printf(Locale.ROOT, "product %s %s %d: %.1f us, %.0f TFLOP/s%n", isBfloat ? "bfloat16" : "float16",
                isTransposed ? "A*Bt" : "A*B", size, seconds * 1e6, 2e-12 * size * size * size / seconds);
    }

    /** Some results, against sums of doubles. Each may be off by its own rounding, and by that of floats. */
    private void check(Place inB) {
        Format format = format();
        short[] left = a.toArray();
        short[] right = b.toArray();
        short[] result = c.toArray();
        for (int at = 0; at < result.length; at += result.length / 2000 + 1) {
            double sum = 0;
            for (int k = 0; k < size; k++) {
                sum += (double) format.widen(left[at / size * size + k]) * format.widen(right[inB.of(k, at % size)]);
            }
            float found = format.widen(result[at]);
            if (!(Math.abs(found - sum) <= Math.abs(sum) * (isBfloat ? 0x1p-8 : 0x1p-11) + size * 1e-6)) {
                throw new AssertionError("element " + at + " is " + found + ", and not " + sum);
            }
        }
    }
}
