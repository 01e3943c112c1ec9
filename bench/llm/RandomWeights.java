package llm;

import java.util.List;
import jtg.api.GPU;
import jtg.api.GpuStream;
import jtg.runtime.GpuBuffer;

/** Weights that keep the activations near 1, as trained ones do. They are the same on every device. */
final class RandomWeights implements Weights.Source {
    @Override
    public void read(String name, List<Integer> shape, GpuBuffer<short[]> into) {
        int seed = name.hashCode();
        float mean = shape.size() == 1 ? 1 : 0;
        float reach = shape.size() == 1 ? 0.1f : (float) Math.sqrt(3.0 / shape.get(1));
        GpuStream.range(0, into.length())
                .forEach(i -> into.array()[i] = GPU.floatToBfloat16(mean + reach * noise(seed, i)));
    }

    /** From -1 to 1. */
    static float noise(int seed, int index) {
        int bits = (index + seed * 0x632BE5AB) * 0x9E3779B1;
        bits = (bits ^ bits >>> 15) * 0x85EBCA6B;
        bits = (bits ^ bits >>> 13) * 0xC2B2AE35;
        return (bits ^ bits >>> 16) * 0x1p-31f;
    }
}
