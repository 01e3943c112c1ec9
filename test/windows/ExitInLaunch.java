import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;

/** Exits while the pool runs a kernel. Windows ends those threads first, and then runs the library's destructors. */
public final class ExitInLaunch {
    private ExitInLaunch() {}

    @jtg.api.annotations.GPU
    static void count(long iterations, int[] data) {
        int i = GPU.get_global_id(0);
        int value = data[i];
        for (long iteration = 0; iteration < iterations; iteration++) {
            value = value * 3 + 1;
        }
        data[i] = value;
    }

    public static void main(String[] arguments) throws InterruptedException {
        try (GpuScope scope = JavaToGpu.useCpu()) {
            count(1, new int[1]);
            Thread launcher = new Thread(() -> count(Long.MAX_VALUE, new int[1 << 16]));
            launcher.start();
            launcher.join(1000);
            System.out.println("exiting on " + scope.device().orElseThrow().name());
            System.exit(launcher.isAlive() ? 0 : 1);
        }
    }
}
