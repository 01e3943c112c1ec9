package llm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jtg.api.GpuScope;
import jtg.runtime.GpuBuffer;

/** A model's weights on a device. */
final class Weights {
    /** Fills a buffer with the bfloat16 tensor of this name and shape. */
    interface Source {
        void read(String name, List<Integer> shape, GpuBuffer<short[]> into);
    }

    /** The projection is those of the queries, the keys and the values, one below the other. */
    record Layer(Matrix.Bfloats attentionGain, Matrix projection, Matrix output, Matrix.Bfloats hiddenGain, Matrix gate,
            Matrix up, Matrix down) {}

    final Config config;
    final Matrix.Bfloats embedding;
    final List<Layer> layers = new ArrayList<>();
    final Matrix.Bfloats finalGain;
    final Matrix head;
    private final GpuScope scope;
    private final Source source;

    /** @param quantizes whether the linear layers are to be kept as bytes */
    Weights(GpuScope scope, Config config, Source source, boolean quantizes) {
        this.scope = scope;
        this.config = config;
        this.source = source;
        int width = config.width();
        embedding = matrix("model.embed_tokens", config.vocabulary(), width);
        Function<Matrix.Bfloats, Matrix> linear = quantizes ? this::asBytes : matrix -> matrix;
        for (int number = 0; number < config.layers(); number++) {
            String name = "model.layers." + number + ".";
            layers.add(new Layer(gain(name + "input_layernorm"),
                    linear.apply(projection(name + "self_attn.")),
                    linear.apply(matrix(name + "self_attn.o_proj", width, config.queryWidth())),
                    gain(name + "post_attention_layernorm"),
                    linear.apply(matrix(name + "mlp.gate_proj", config.hiddenWidth(), width)),
                    linear.apply(matrix(name + "mlp.up_proj", config.hiddenWidth(), width)),
                    linear.apply(matrix(name + "mlp.down_proj", width, config.hiddenWidth()))));
        }
        finalGain = gain("model.norm");
        head = linear.apply(config.tiesEmbedding() ? embedding : matrix("lm_head", config.vocabulary(), width));
    }

    private Matrix asBytes(Matrix.Bfloats matrix) {
        Matrix bytes = matrix.quantize(scope, new Loops(true));
        if (matrix != embedding) {
            matrix.values().close();
        }
        return bytes;
    }

    private Matrix.Bfloats allocate(int rows, int columns) {
        return new Matrix.Bfloats(scope.allocate(short[].class, Math.multiplyExact(rows, columns)), rows, columns);
    }

    private Matrix.Bfloats gain(String name) {
        Matrix.Bfloats gain = allocate(1, config.width());
        source.read(name + ".weight", List.of(config.width()), gain.values());
        return gain;
    }

    private Matrix.Bfloats matrix(String name, int rows, int columns) {
        Matrix.Bfloats matrix = allocate(rows, columns);
        readRows(name, matrix, 0, rows);
        return matrix;
    }

    private Matrix.Bfloats projection(String name) {
        int queries = config.queryWidth();
        int shared = config.sharedWidth();
        Matrix.Bfloats all = allocate(queries + 2 * shared, config.width());
        readRows(name + "q_proj", all, 0, queries);
        readRows(name + "k_proj", all, queries, shared);
        readRows(name + "v_proj", all, queries + shared, shared);
        return all;
    }

    private void readRows(String name, Matrix.Bfloats into, int first, int rows) {
        int columns = into.columns();
        source.read(name + ".weight", List.of(rows, columns), into.values().slice(first * columns, rows * columns));
    }
}
