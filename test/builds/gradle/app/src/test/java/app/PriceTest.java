package app;

import static org.junit.Assert.assertArrayEquals;

import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import org.junit.Test;

public final class PriceTest {
    @jtg.api.annotations.GPU
    static void prices(int[] out) {
        out[GPU.get_global_id(0)] = Price.of(GPU.get_global_id(0));
    }

    @Test
    public void aDeviceAgreesWithJava() {
        int[] out = new int[2];
        try (GpuScope scope = JavaToGpu.useCpu()) {
            prices(out);
            scope.finish();
        }
        assertArrayEquals(new int[] {Price.of(0), Price.of(1)}, out);
    }
}
