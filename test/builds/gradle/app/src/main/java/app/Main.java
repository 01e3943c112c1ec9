package app;

import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;

public final class Main {
    private Main() {}

    @jtg.api.annotations.GPU
    static void price(int[] data) {
        int i = GPU.get_global_id(0);
        data[i] = 100 + Price.of(data[i]);
    }

    public static void main(String[] arguments) {
        int[] data = {10};
        try (GpuScope scope = JavaToGpu.useCpu()) {
            price(data);
            System.out.println("answer " + data[0] + " on " + scope.device().orElseThrow().name());
        }
    }
}
