package llm;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Llama in doubles, with no cache. It uses nothing of the example or of jtg, and reads no file. */
record Reference(TinyModel model, Mistake mistake) {
    /** What a port might get wrong. They show that the tolerances would notice. */
    enum Mistake { NONE, NO_ROPE, ROPE_ON_NEIGHBOURS, ROPE_BACKWARDS, NO_MASK, MASKS_ITSELF, HEADS_IN_TURN }

    /** Those of the token that follows. */
    double[] logits(int... tokens) {
        double[][] state = Arrays.stream(tokens).mapToObj(token -> weight("model.embed_tokens")[token].clone())
                .toArray(double[][]::new);
        for (int layer = 0; layer < TinyModel.LAYERS; layer++) {
            String name = "model.layers." + layer + ".";
            double[][] in = normalize(name + "input_layernorm", state);
            add(state, linear(name + "self_attn.o_proj", attend(rotate(linear(name + "self_attn.q_proj", in)),
                    rotate(linear(name + "self_attn.k_proj", in)), linear(name + "self_attn.v_proj", in))));

            in = normalize(name + "post_attention_layernorm", state);
            double[][] gate = linear(name + "mlp.gate_proj", in);
            double[][] up = linear(name + "mlp.up_proj", in);
            add(state, linear(name + "mlp.down_proj",
                    table(up.length, up[0].length, (t, i) -> up[t][i] * gate[t][i] / (1 + Math.exp(-gate[t][i])))));
        }
        double[][] last = normalize("model.norm", new double[][] {state[tokens.length - 1]});
        return linear(model.isLikeLlama3 ? "lm_head" : "model.embed_tokens", last)[0];
    }

    private double[][] weight(String name) {
        return model.tensors.get(name + ".weight").rows();
    }

    private double[][] linear(String name, double[][] in) {
        double[][] matrix = weight(name);
        return table(in.length, matrix.length, (t, row) -> dot(matrix[row], 0, in[t], 0, in[t].length));
    }

    private double[][] normalize(String name, double[][] in) {
        double[] gain = weight(name)[0];
        return table(in.length, gain.length, (t, i) ->
                gain[i] * in[t][i] / Math.sqrt(dot(in[t], 0, in[t], 0, gain.length) / gain.length + TinyModel.EPSILON));
    }

    private double[][] rotate(double[][] in) {
        int half = model.headSize / 2;
        boolean onNeighbours = mistake == Mistake.ROPE_ON_NEIGHBOURS;
        int direction = mistake == Mistake.NO_ROPE ? 0 : mistake == Mistake.ROPE_BACKWARDS ? -1 : 1;
        return table(in.length, in[0].length, (t, i) -> {
            int place = i % model.headSize;
            int apart = onNeighbours ? 1 : half;
            double angle = direction * t * frequency(onNeighbours ? place / 2 : place % half);
            double other = place / apart % 2 == 0 ? -in[t][i + apart] : in[t][i - apart];
            return in[t][i] * Math.cos(angle) + other * Math.sin(angle);
        });
    }

    private double frequency(int pair) {
        double plain = 1 / Math.pow(TinyModel.THETA, 2.0 * pair / model.headSize);
        double wavelength = 2 * Math.PI / plain;
        if (!model.isLikeLlama3 || wavelength < 48 / 4) {
            return plain;
        }
        double smooth = (48 / wavelength - 1) / (4 - 1);
        return wavelength > 48 ? plain / 8 : (1 - smooth) * plain / 8 + smooth * plain;
    }

    private double[][] attend(double[][] queries, double[][] keys, double[][] values) {
        int size = model.headSize;
        double[][] out = new double[queries.length][model.heads * size];
        for (int t = 0; t < out.length; t++) {
            int seen = mistake == Mistake.NO_MASK ? out.length
                    : mistake == Mistake.MASKS_ITSELF ? Math.max(t, 1) : t + 1;
            for (int head = 0; head < model.heads; head++) {
                int shared = mistake == Mistake.HEADS_IN_TURN ? head % model.sharedHeads
                        : head * model.sharedHeads / model.heads;
                double[] shares = new double[seen];
                for (int past = 0; past < seen; past++) {
                    double score = dot(queries[t], head * size, keys[past], shared * size, size) / Math.sqrt(size);
                    shares[past] = Math.exp(score);
                }
                double sum = Arrays.stream(shares).sum();
                for (int past = 0; past < seen; past++) {
                    for (int i = 0; i < size; i++) {
                        out[t][head * size + i] += shares[past] / sum * values[past][shared * size + i];
                    }
                }
            }
        }
        return out;
    }

    private interface Cell {
        double at(int row, int column);
    }

    private static double[][] table(int rows, int columns, Cell cell) {
        return IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(0, columns).mapToDouble(column -> cell.at(row, column)).toArray())
                .toArray(double[][]::new);
    }

    private static void add(double[][] sums, double[][] terms) {
        for (int t = 0; t < sums.length; t++) {
            for (int i = 0; i < sums[t].length; i++) {
                sums[t][i] += terms[t][i];
            }
        }
    }

    private static double dot(double[] a, int firstOfA, double[] b, int firstOfB, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[firstOfA + i] * b[firstOfB + i];
        }
        return sum;
    }
}
