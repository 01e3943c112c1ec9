package llm;

import static jtg.api.GPU.bfloat16ToFloat;
import static jtg.api.GPU.floatToBfloat16;

import java.util.Arrays;
import java.util.List;
import jtg.api.GpuScope;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;

/**
 * One sequence of a Llama model. Each step of the model is a loop over its outputs. What a matrix multiplies is
 * rounded to bfloat16, and sums are floats.
 */
final class Llama {
    private static final int LONGEST_BATCH = 512;

    /** What a layer remembers of each position. */
    private record Memory(GpuBuffer<short[]> keys, GpuBuffer<short[]> values) {}

    private final GpuScope scope;
    private final Loops loops;
    private final Weights weights;
    private final Config config;
    private final int context;
    private final List<Memory> memories;
    private final GpuBuffer<float[]> rotations;
    private final GpuBuffer<float[]> logits;
    private final Batch single;
    private Batch several;
    /** How many tokens it has read. A recording sees the new value at each replay. */
    private int position;

    /** @param context the most tokens that it can read */
    Llama(GpuScope scope, Loops loops, Weights weights, int context) {
        this.scope = scope;
        this.loops = loops;
        this.weights = weights;
        this.context = context;
        config = weights.config;
        int remembered = Math.multiplyExact(context, config.sharedWidth());
        memories = weights.layers.stream().map(layer -> new Memory(bfloats(remembered), bfloats(remembered))).toList();
        rotations = scope.upload(config.rotations(context));
        logits = floats(config.vocabulary());
        single = new Batch(1);
    }

    private GpuBuffer<float[]> floats(int length) {
        return scope.allocate(float[].class, length);
    }

    private GpuBuffer<short[]> bfloats(int length) {
        return scope.allocate(short[].class, length);
    }

    int room() {
        return context - position;
    }

    /** Forgets all but the first tokens. */
    void rewind(int kept) {
        position = Math.min(position, kept);
    }

    /** Reads more tokens, and gives the logits of the one that follows them. */
    GpuBuffer<float[]> read(int... tokens) {
        if (tokens.length == 0 || tokens.length > room()) {
            throw new IllegalArgumentException("there are " + tokens.length + " tokens, and room for 1 to " + room());
        }
        for (int done = 0; done < tokens.length; done += LONGEST_BATCH) {
            int count = Math.min(tokens.length - done, LONGEST_BATCH);
            if (count > 1 && (several == null || several.count != count)) {
                several = new Batch(count);
            }
            (count == 1 ? single : several).run(Arrays.copyOfRange(tokens, done, done + count));
            position += count;
        }
        return logits;
    }

    /** So many tokens on their way through the model. Each buffer has a row for each of them. */
    private final class Batch {
        final int count;
        final GpuBuffer<int[]> tokens;
        final GpuBuffer<float[]> state;
        final GpuBuffer<short[]> normalized;
        final GpuBuffer<float[]> projected;
        final GpuBuffer<short[]> queries;
        final GpuBuffer<float[]> scores;
        final GpuBuffer<short[]> attention;
        final GpuBuffer<short[]> attended;
        final GpuBuffer<float[]> gate;
        final GpuBuffer<float[]> up;
        final GpuBuffer<short[]> activated;
        final GpuBuffer<float[]> change;
        GpuRecording recording;

        Batch(int count) {
            this.count = count;
            tokens = scope.allocate(int[].class, count);
            state = floats(count * config.width());
            normalized = bfloats(count * config.width());
            projected = floats(count * (config.queryWidth() + 2 * config.sharedWidth()));
            queries = bfloats(count * config.queryWidth());
            scores = floats(Math.multiplyExact(config.heads() * count, context));
            attention = bfloats(scores.length());
            attended = bfloats(count * config.queryWidth());
            gate = floats(count * config.hiddenWidth());
            up = floats(count * config.hiddenWidth());
            activated = bfloats(count * config.hiddenWidth());
            change = floats(count * config.width());
        }

        void run(int[] next) {
            tokens.write(next);
            if (recording == null) {
                recording = scope.record(this::forward);
            }
            recording.submit();
        }

        void forward() {
            int width = config.width();
            Matrix.Bfloats embedding = weights.embedding;
            loops.forEach(width, count, (i, t) -> state.array()[t * width + i] = embedding.at(tokens.array()[t], i));
            for (int number = 0; number < memories.size(); number++) {
                Weights.Layer layer = weights.layers.get(number);
                normalize(layer.attentionGain(), 0, count);
                multiply(layer.projection(), normalized, projected, count);
                rotateAndRemember(memories.get(number));
                attend(memories.get(number));
                multiply(layer.output(), attended, change, count);
                addChange();

                normalize(layer.hiddenGain(), 0, count);
                multiply(layer.gate(), normalized, gate, count);
                multiply(layer.up(), normalized, up, count);
                activate();
                multiply(layer.down(), activated, change, count);
                addChange();
            }
            normalize(weights.finalGain, count - 1, 1);
            multiply(weights.head, normalized, logits, 1);
        }

        void multiply(Matrix matrix, GpuBuffer<short[]> in, GpuBuffer<float[]> out, int vectors) {
            loops.forEach(matrix.rows(), vectors,
                    (row, t) -> out.array()[t * matrix.rows() + row] = matrix.dot(row, in.array(), t * matrix.columns()));
        }

        void addChange() {
            int width = config.width();
            loops.forEach(width, count, (i, t) -> state.array()[t * width + i] += change.array()[t * width + i]);
        }

        /** RMSNorm, of some rows of the state. */
        void normalize(Matrix.Bfloats gain, int firstRow, int rows) {
            int width = config.width();
            loops.forEach(rows, t -> {
                float[] in = state.array();
                int first = (firstRow + t) * width;
                float squares = 0;
                for (int i = 0; i < width; i++) {
                    squares += in[first + i] * in[first + i];
                }
                float scale = 1 / (float) Math.sqrt(squares / width + config.epsilon());
                for (int i = 0; i < width; i++) {
                    normalized.array()[t * width + i] = floatToBfloat16(in[first + i] * scale * gain.at(0, i));
                }
            });
        }

        /** SwiGLU. */
        void activate() {
            int width = config.hiddenWidth();
            loops.forEach(width, count, (i, t) -> {
                float x = gate.array()[t * width + i];
                float silu = x / (1 + (float) Math.exp(-x));
                activated.array()[t * width + i] = floatToBfloat16(silu * up.array()[t * width + i]);
            });
        }

        /** RoPE. A row of the projection has the heads of the queries, of the keys, and of the values. */
        void rotateAndRemember(Memory memory) {
            int size = config.headSize();
            int half = size / 2;
            int heads = config.heads();
            int shared = config.sharedHeads();
            loops.forEach(half, count, heads + 2 * shared, (i, t, head) -> {
                int first = (t * (heads + 2 * shared) + head) * size;
                float x = projected.array()[first + i];
                float y = projected.array()[first + half + i];
                float cos = rotations.array()[(position + t) * size + i];
                float sin = rotations.array()[(position + t) * size + half + i];
                if (head < heads) {
                    storePair(queries, (t * heads + head) * size + i, half, x * cos - y * sin, y * cos + x * sin);
                } else if (head < heads + shared) {
                    int at = ((position + t) * shared + head - heads) * size + i;
                    storePair(memory.keys, at, half, x * cos - y * sin, y * cos + x * sin);
                } else {
                    storePair(memory.values, ((position + t) * shared + head - heads - shared) * size + i, half, x, y);
                }
            });
        }

        void storePair(GpuBuffer<short[]> to, int at, int apart, float x, float y) {
            to.array()[at] = floatToBfloat16(x);
            to.array()[at + apart] = floatToBfloat16(y);
        }

        /** Several heads of queries share one head of keys and values. */
        void attend(Memory memory) {
            int size = config.headSize();
            int heads = config.heads();
            int shared = config.sharedHeads();
            int group = heads / shared;
            float scale = 1 / (float) Math.sqrt(size);
            loops.forEach(context, count, heads, (past, t, head) -> {
                if (past < position + count) {
                    float sum = 0;
                    for (int i = 0; i < size; i++) {
                        sum += bfloat16ToFloat(queries.array()[(t * heads + head) * size + i])
                                * bfloat16ToFloat(memory.keys.array()[(past * shared + head / group) * size + i]);
                    }
                    scores.array()[(head * count + t) * context + past] =
                            past <= position + t ? sum * scale : Float.NEGATIVE_INFINITY;
                }
            });
            loops.forEach(heads * count, row -> softmax(row * context, position + count));
            loops.forEach(size, count, heads, (i, t, head) -> {
                float sum = 0;
                for (int past = 0; past < position + count; past++) {
                    sum += bfloat16ToFloat(attention.array()[(head * count + t) * context + past])
                            * bfloat16ToFloat(memory.values.array()[(past * shared + head / group) * size + i]);
                }
                attended.array()[(t * heads + head) * size + i] = floatToBfloat16(sum);
            });
        }

        void softmax(int first, int length) {
            float[] in = scores.array();
            float largest = Float.NEGATIVE_INFINITY;
            for (int i = 0; i < length; i++) {
                largest = Math.max(largest, in[first + i]);
            }
            float sum = 0;
            for (int i = 0; i < length; i++) {
                sum += (float) Math.exp(in[first + i] - largest);
            }
            for (int i = 0; i < length; i++) {
                attention.array()[first + i] = floatToBfloat16((float) Math.exp(in[first + i] - largest) / sum);
            }
        }
    }
}
