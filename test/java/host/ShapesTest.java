package host;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Test;

/** When code is compiled, as the files in a program's cache show. */
public final class ShapesTest extends JavacProject {
    private static final String PROGRAM_OF_SHAPES = """
            import jtg.api.*;
            public class Main {
                interface Term { int at(int i); }
                record Scale(int[] factors, Term term) implements Term {
                    public int at(int i) { return factors[i % factors.length] * term.at(i); }
                }
                public static void main(String[] arguments) {
                    try (GpuScope scope = JavaToGpu.useCpu()) {
                        for (String argument : arguments) {
                            int depth = Integer.parseInt(argument) / 100, seed = Integer.parseInt(argument) % 100;
                            Term term = i -> i + seed + lib.Helper.value();
                            for (int level = 0; level < depth; level++) {
                                int[] factors = new int[seed];
                                java.util.Arrays.fill(factors, seed);
                                term = new Scale(factors, term);
                            }
                            int[] out = new int[seed + 1];
                            GpuArrays.setAll(out, term::at);
                            System.out.print(out[1] + " ");
                        }
                    }
                }
            }
            """;

    private String run(String... arguments) throws Exception {
        return new Command("java", Stream.concat(Stream.of(NATIVE_ACCESS, "-cp", JAR + ":" + out, "Main"),
                Stream.of(arguments)).toArray(String[]::new)).with("JTG_CACHE", root.resolve("cache"))
                .succeed().strip();
    }

    private List<Path> kernels() throws IOException {
        try (Stream<Path> files = Files.walk(root.resolve("cache"))) {
            return files.filter(file -> file.toString().endsWith(".kernel")).sorted().toList();
        }
    }

    /** A file that is written again is a new file. */
    private Object identityOfKernel() throws IOException {
        return Files.getAttribute(kernels().get(0), "fileKey");
    }

    @Test
    public void onlyANewShapeOrNewCodeIsCompiled() throws Exception {
        build("-proc:none", source("Main.java", PROGRAM_OF_SHAPES), helper("return 0;"));
        assertEquals("12 36 2", run("202", "203", "201"));
        assertEquals(1, kernels().size());
        Object compiled = identityOfKernel();
        assertEquals("80", run("204"));
        assertEquals(compiled, identityOfKernel());

        build("-proc:none", helper("return 10;"));
        assertEquals("52", run("202"));
        Files.write(kernels().get(0), new byte[] {1, 2, 3, 4, 5});
        assertEquals("52 26", run("202", "102"));
        assertEquals(2, kernels().size());
    }
}
