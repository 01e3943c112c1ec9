package terrain;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import jtg.api.GpuStream;

/** Renders the terrain on the best device and with a parallel stream, compares the two, and writes a PNG. */
public final class Main {
    private static final int RUNS = 3;
    private static final int LARGEST = 16384;

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        int size = arguments.length < 2 ? 2048 : numberIn(arguments[1]);
        int seed = arguments.length < 3 ? 2024 : numberIn(arguments[2]);
        if (arguments.length < 1 || arguments.length > 3 || size < 1 || size > LARGEST || seed < 0) {
            System.err.println("usage: terrain.Main FILE.png [SIZE, from 1 to " + LARGEST + " [SEED]]");
            System.exit(2);
        }

        Terrain terrain = new Terrain(seed);
        int[] pixels = new int[size * size];
        time("a GpuStream",
                () -> GpuStream.forEach(size, size, (x, y) -> pixels[y * size + x] = terrain.pixel(x, y, size)));
        int[] expected = new int[pixels.length];
        time("a parallel stream on " + Runtime.getRuntime().availableProcessors() + " processors",
                () -> IntStream.range(0, expected.length).parallel()
                        .forEach(i -> expected[i] = terrain.pixel(i % size, i / size, size)));
        if (!Arrays.equals(pixels, expected)) {
            throw new AssertionError("pixel " + Arrays.mismatch(pixels, expected) + " differs from the JVM's");
        }

        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, size, size, pixels);
        try (OutputStream file = Files.newOutputStream(Path.of(arguments[0]))) {
            ImageIO.write(image, "png", file);
        }
        System.out.println("wrote " + arguments[0] + "; all " + pixels.length + " pixels are the JVM's");
    }

    /** Gives -1 if there is none. */
    private static int numberIn(String text) {
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    }

    /** The first run compiles the tree or warms up the JVM, so the best is shown. */
    private static void time(String what, Runnable work) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            work.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.printf("%9.2f ms  %s%n", best / 1e6, what);
    }
}
