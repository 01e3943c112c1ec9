package llm;

import java.util.function.IntConsumer;
import jtg.api.GpuStream;
import jtg.api.IntBiConsumer;
import jtg.api.IntTriConsumer;
import jtg.runtime.GpuBuffer;

/** The model's parallel loops. Exact ones give Java's own answer; the others may regroup their sums. */
class Loops {
    private final boolean isExact;

    Loops(boolean isExact) {
        this.isExact = isExact;
    }

    void forEach(int count, IntConsumer body) {
        GpuStream.range(0, count).forEach(isExact ? body : GpuStream.fastMath(body));
    }

    void forEach(int width, int height, IntBiConsumer body) {
        GpuStream.forEach(width, height, isExact ? body : GpuStream.fastMath(body));
    }

    void forEach(int width, int height, int depth, IntTriConsumer body) {
        GpuStream.forEach(width, height, depth, isExact ? body : GpuStream.fastMath(body));
    }

    /** The place of the first of the largest values. */
    int placeOfLargest(GpuBuffer<float[]> values) {
        double largest = GpuStream.ofFloats(values).max().orElseThrow();
        return GpuStream.range(0, values.length()).filter(i -> values.array()[i] == largest).min()
                .orElseThrow(() -> new IllegalArgumentException("the model gives a logit that is not a number"));
    }
}
