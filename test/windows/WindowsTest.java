import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import jtg.api.GPU;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeException;
import org.junit.Test;

/** What the runtime does differently on Windows. */
@SuppressWarnings("try")
public final class WindowsTest {
    private static final GpuRuntimeCompileOptions CPU = GpuRuntimeCompileOptions.defaults(GpuBackendTarget.CPU);
    private static final int PRIVATE_INTS = 16_000;

    /** It runs long enough to call back into the runtime, with values live in vector registers. */
    static double scatter(int seed) {
        int[] own = new int[PRIVATE_INTS];
        double sum = seed;
        for (int iteration = 0; iteration < 10 * PRIVATE_INTS; iteration++) {
            int at = (iteration * 31 + seed) % PRIVATE_INTS;
            own[at] += iteration;
            sum = sum * 0.999 + own[PRIVATE_INTS - 1 - at];
        }
        return sum;
    }

    @jtg.api.annotations.GPU
    static void scatterAll(double[] out) {
        out[GPU.get_global_id(0)] = scatter(GPU.get_global_id(0));
    }

    @Test
    public void aLargePrivateArrayWorksOnASmallStack() throws Exception {
        double[] out = new double[256];
        FutureTask<Void> launch = new FutureTask<>(() -> {
            try (GpuScope scope = JavaToGpu.useCpu()) {
                scatterAll(out);
            }
        }, null);
        new Thread(null, launch, "small", 256 << 10).start();
        launch.get();
        assertArrayEquals(IntStream.range(0, out.length).mapToDouble(WindowsTest::scatter).toArray(), out, 0);
    }

    @Test
    public void filesMayHaveAnyNameAndAreReplaced() throws IOException {
        Path folder = Files.createDirectory(Path.of("日本 😀"));
        Path journal = folder.resolve("Ж.jsonl");
        Path selection = Files.writeString(folder.resolve("runtime-device-selection.properties"), "old");
        try (GpuScope scope = JavaToGpu.useStandardBackendAndDevice(CPU.withJournal(journal).withDumpFolder(folder))) {
            scatterAll(new double[1]);
            // It can be read while it is open.
            String lines = Files.readString(journal);
            assertTrue(lines, lines.contains("日本 😀") && lines.endsWith("}\n") && !lines.contains("\r"));
        }
        assertTrue(Files.readString(selection).contains("cpu"));
    }

    @Test
    public void aRefusalNamesTheFile() {
        GpuRuntimeException refusal = assertThrows(GpuRuntimeException.class,
                () -> JavaToGpu.useStandardBackendAndDevice(CPU.withJournal(Path.of("absent", "Ж"))));
        assertEquals("journal-unwritable", refusal.blocker());
        assertTrue(refusal.summary(), refusal.summary().endsWith("absent\\Ж': Path not found"));
    }
}
