package llm;

import static jtg.api.GPU.bfloat16ToFloat;
import static jtg.api.GPU.exp;
import static jtg.api.GPU.floatToBfloat16;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtg.api.GpuScope;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRecording;

/**
 * One sequence of a Llama model. Each step of the model is a loop over its outputs. What a matrix multiplies is
 * rounded to bfloat16, and sums are floats.
 */
final class Llama {
    private static final int LONGEST_BATCH = 512;

    /** What a layer remembers: a row of keys for each position, and a column of values, so that sums run along rows. */
    private record Memory(GpuBuffer<short[]> keys, GpuBuffer<short[]> values) {}

    private final GpuScope scope;
    private final Loops loops;
    private final Weights weights;
    private final Config config;
    private final int context;
    private final List<Memory> memories;
    private final GpuBuffer<float[]> rotations;
    private final GpuBuffer<float[]> logits;
    /** By the number of tokens that they read. */
    private final Map<Integer, GpuRecording> recordings = new HashMap<>();
    /** How many tokens it has read. A recording sees the new value at each replay. */
    private int position;

    // These have a row for each token on its way through the model.
    private final GpuBuffer<int[]> tokens;
    private final GpuBuffer<float[]> state;
    private final GpuBuffer<short[]> normalized;
    private final GpuBuffer<float[]> projected;
    private final GpuBuffer<short[]> queries;
    private final GpuBuffer<float[]> scores;
    private final GpuBuffer<short[]> attention;
    private final GpuBuffer<short[]> attended;
    private final GpuBuffer<float[]> gate;
    private final GpuBuffer<float[]> up;
    private final GpuBuffer<short[]> activated;
    private final GpuBuffer<float[]> change;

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

        int rows = Math.min(LONGEST_BATCH, context);
        tokens = scope.allocate(int[].class, rows);
        state = floats(rows * config.width());
        normalized = bfloats(rows * config.width());
        projected = floats(Math.multiplyExact(rows, config.queryWidth() + 2 * config.sharedWidth()));
        queries = bfloats(rows * config.queryWidth());
        scores = floats(Math.multiplyExact(config.heads() * rows, context));
        attention = bfloats(scores.length());
        attended = bfloats(rows * config.queryWidth());
        gate = floats(rows * config.hiddenWidth());
        up = floats(rows * config.hiddenWidth());
        activated = bfloats(rows * config.hiddenWidth());
        change = floats(rows * config.width());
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
    GpuBuffer<float[]> read(int... text) {
        if (text.length == 0 || text.length > room()) {
            throw new IllegalArgumentException("there are " + text.length + " tokens, and room for 1 to " + room());
        }
        for (int done = 0; done < text.length; done += LONGEST_BATCH) {
            int count = Math.min(text.length - done, LONGEST_BATCH);
            tokens.slice(0, count).write(Arrays.copyOfRange(text, done, done + count));
            recordings.computeIfAbsent(count, absent -> scope.record(() -> forward(count))).submit();
            position += count;
        }
        return logits;
    }

    private void forward(int count) {
        int width = config.width();
        Matrix.Bfloats embedding = weights.embedding;
        loops.forEach(width, count, (i, t) -> state.array()[t * width + i] = embedding.at(tokens.array()[t], i));
        for (int number = 0; number < memories.size(); number++) {
            Weights.Layer layer = weights.layers.get(number);
            normalize(layer.attentionGain(), 0, count);
            multiply(layer.projection(), normalized, projected, count);
            rotateAndRemember(memories.get(number), count);
            attend(memories.get(number), count);
            multiply(layer.output(), attended, change, count);
            addChange(count);

            normalize(layer.hiddenGain(), 0, count);
            multiply(layer.gate(), normalized, gate, count);
            multiply(layer.up(), normalized, up, count);
            activate(count);
            multiply(layer.down(), activated, change, count);
            addChange(count);
        }
        normalize(weights.finalGain, count - 1, 1);
        multiply(weights.head, normalized, logits, 1);
    }

    private void multiply(Matrix matrix, GpuBuffer<short[]> in, GpuBuffer<float[]> out, int vectors) {
        loops.forEach(matrix.rows(), vectors,
                (row, t) -> out.array()[t * matrix.rows() + row] = matrix.dot(row, in.array(), t * matrix.columns()));
    }

    private void addChange(int count) {
        int width = config.width();
        loops.forEach(width, count, (i, t) -> state.array()[t * width + i] += change.array()[t * width + i]);
    }

    /** RMSNorm, of some rows of the state. */
    private void normalize(Matrix.Bfloats gain, int firstRow, int rows) {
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
    private void activate(int count) {
        int width = config.hiddenWidth();
        loops.forEach(width, count, (i, t) -> {
            float x = gate.array()[t * width + i];
            float silu = x / (1 + exp(-x));
            activated.array()[t * width + i] = floatToBfloat16(silu * up.array()[t * width + i]);
        });
    }

    /** RoPE. A row of the projection has the heads of the queries, of the keys, and of the values. */
    private void rotateAndRemember(Memory memory, int count) {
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
                int at = ((head - heads - shared) * size + i) * context + position + t;
                storePair(memory.values, at, half * context, x, y);
            }
        });
    }

    private void storePair(GpuBuffer<short[]> to, int at, int apart, float x, float y) {
        to.array()[at] = floatToBfloat16(x);
        to.array()[at + apart] = floatToBfloat16(y);
    }

    /** Several heads of queries share one head of keys and values. */
    private void attend(Memory memory, int count) {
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
                        * bfloat16ToFloat(memory.values.array()[(head / group * size + i) * context + past]);
            }
            attended.array()[(t * heads + head) * size + i] = floatToBfloat16(sum);
        });
    }

    private void softmax(int first, int length) {
        float[] in = scores.array();
        float largest = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < length; i++) {
            largest = Math.max(largest, in[first + i]);
        }
        float sum = 0;
        for (int i = 0; i < length; i++) {
            sum += exp(in[first + i] - largest);
        }
        for (int i = 0; i < length; i++) {
            attention.array()[first + i] = floatToBfloat16(exp(in[first + i] - largest) / sum);
        }
    }
}
