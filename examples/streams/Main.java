import java.util.Arrays;
import jtg.api.GpuStream;

/** Two streams on the best device. Run it with {@code java -cp jtg.jar Main.java}. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        float a = 2;
        float[] x = {1, 2, 3};
        float[] y = {10, 20, 30};
        GpuStream.range(0, x.length).forEach(i -> y[i] = a * x[i] + y[i]);
        double large = GpuStream.of(y).filter(v -> v > 20).sum();
        System.out.println(Arrays.toString(y) + ", " + large);
    }
}
