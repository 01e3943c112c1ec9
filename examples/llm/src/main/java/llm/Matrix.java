package llm;

import static jtg.api.GPU.bfloat16ToFloat;

import jtg.api.GpuScope;
import jtg.runtime.GpuBuffer;

/** The weights of a linear layer: a row for each output. */
interface Matrix {
    int rows();

    int columns();

    /** The product of one row and the vector that starts at {@code first}. */
    float dot(int row, short[] vectors, int first);

    /** Weights as the model's file has them. */
    record Bfloats(GpuBuffer<short[]> values, int rows, int columns) implements Matrix {
        float at(int row, int column) {
            return bfloat16ToFloat(values.array()[row * columns + column]);
        }

        @Override
        public float dot(int row, short[] vectors, int first) {
            float sum = 0;
            for (int i = 0; i < columns; i++) {
                sum += at(row, i) * bfloat16ToFloat(vectors[first + i]);
            }
            return sum;
        }

        Bytes quantize(GpuScope scope, Loops loops) {
            GpuBuffer<byte[]> bytes = scope.allocate(byte[].class, values.length());
            GpuBuffer<float[]> scales = scope.allocate(float[].class, rows);
            loops.forEach(rows, row -> {
                float largest = Float.MIN_NORMAL * 127;
                for (int i = 0; i < columns; i++) {
                    largest = Math.max(largest, Math.abs(at(row, i)));
                }
                float scale = largest / 127;
                for (int i = 0; i < columns; i++) {
                    bytes.array()[row * columns + i] = (byte) Math.round(at(row, i) / scale);
                }
                scales.array()[row] = scale;
            });
            return new Bytes(bytes, scales, rows, columns);
        }
    }

    /** Weights of half the size: whole multiples of a scale for each row. */
    record Bytes(GpuBuffer<byte[]> values, GpuBuffer<float[]> scales, int rows, int columns) implements Matrix {
        @Override
        public float dot(int row, short[] vectors, int first) {
            float sum = 0;
            for (int i = 0; i < columns; i++) {
                sum += values.array()[row * columns + i] * bfloat16ToFloat(vectors[first + i]);
            }
            return sum * scales.array()[row];
        }
    }
}
