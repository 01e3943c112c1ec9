package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jtg.api.GPU;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUOptimize;
import jtg.api.GpuStream;
import jtg.runtime.GpuDevice;
import jtg.runtime.GpuRuntimeDevicePolicy;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeWorkloadHints;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What depends on a whole process: its memory, its drivers, its properties and its folder. */
public final class OwnProcessTest {
    private static final int FLOATS_IN_64_MIB = 16 << 20;

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private Command run(Class<?> program, String... options) {
        List<String> words = new ArrayList<>(List.of(options));
        words.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + folder.getRoot(), program.getName()));
        return new Command("java", words.toArray(String[]::new)).with("PATH", System.getenv("PATH"))
                .in(folder.getRoot());
    }

    /** Drops 5 GiB of buffers, and as much again in short scopes. It prints the most KiB that the process has held. */
    static final class Litter {
        public static void main(String[] arguments) throws IOException {
            try (GpuScope scope = JavaToGpu.useCpu()) {
                for (int i = 0; i < 80; i++) {
                    scope.allocate(float[].class, FLOATS_IN_64_MIB);
                }
            }
            for (int i = 0; i < 80; i++) {
                try (GpuScope scope = JavaToGpu.useCpu()) {
                    scope.allocatePinned(4 * FLOATS_IN_64_MIB);
                }
            }
            String status = Files.readString(Path.of("/proc/self/status"));
            System.out.print(status.replaceAll("(?s).*VmHWM:\\D*(\\d+).*", "$1"));
        }
    }

    @Test
    public void droppedBuffersDoNotPileUp() throws Exception {
        // It holds far less, unless a busy machine makes the collections so slow that they are put off.
        long kibibytes = Long.parseLong(run(Litter.class).succeed());
        assertTrue(kibibytes + " KiB", kibibytes < 3 << 20);
    }

    static final class Hoarder {
        public static void main(String[] arguments) {
            try (GpuScope scope = JavaToGpu.useOpenCl()) {
                List<Object> held = new ArrayList<>();
                try {
                    while (held.size() < 20) {
                        held.add(scope.allocate(float[].class, FLOATS_IN_64_MIB));
                    }
                } catch (GpuRuntimeException full) {
                    System.out.print(full.blocker());
                }
                held.clear();
                System.out.print(" " + scope.allocate(float[].class, FLOATS_IN_64_MIB).slice(0, 1).toArray()[0]);
            }
        }
    }

    @Test
    public void aFullDeviceThrowsUnlessSomeOfItIsGarbage() throws Exception {
        assertEquals("out-of-device-memory 0.0",
                run(Hoarder.class).with("OCL_ICD_VENDORS", "pocl.icd").with("POCL_MEMORY_LIMIT", 1).succeed());
    }

    /** Its first stream gets OpenCL as the best device. */
    public static final class Streams implements GpuRuntimeDevicePolicy {
        private static boolean hasDevice;

        @Override
        public Advice advise(GpuDevice device, Optional<String> kernel, GpuRuntimeWorkloadHints hints) {
            return hasDevice || device.backend().equals("opencl") ? Advice.NEUTRAL : Advice.reject("not yet");
        }

        public static void main(String[] arguments) {
            int thirds = GpuStream.range(0, 10).map(i -> (int) (i / 3f)).sum();
            hasDevice = true;
            System.out.print(thirds + " " + GpuStream.range(0, 10).map(i -> (int) Math.sqrt(i * 1e9)).sum());
        }
    }

    @Test
    public void aStreamThatNeedsDoublesPassesOverADeviceWithout() throws Exception {
        Files.writeString(folder.newFolder("META-INF", "services").toPath()
                .resolve(GpuRuntimeDevicePolicy.class.getName()), Streams.class.getName());
        String printed = run(Streams.class).with("OCL_ICD_VENDORS", "rusticl.icd").with("RUSTICL_ENABLE", "llvmpipe")
                .succeed();
        assertTrue(printed, printed.contains("needs fp64") && printed.endsWith(
                "12 " + java.util.stream.IntStream.range(0, 10).map(i -> (int) Math.sqrt(i * 1e9)).sum()));
    }

    static final class Watched {
        @jtg.api.annotations.GPU
        @GPUOptimize(journal = true, dumpArtifacts = true)
        static void mark(int[] out) {
            out[GPU.get_global_id(0)] = 1;
        }

        public static void main(String[] arguments) {
            try (GpuScope scope = JavaToGpu.useCpu()) {
                mark(new int[1]);
                Kernels.addTwice(new int[1], new int[1]);
                scope.finish();
            }
        }
    }

    @Test
    public void aKernelAsksForItsOwnJournalAndDump() throws Exception {
        assertEquals("", run(Watched.class).succeed());
        String journal = Files.readString(folder.getRoot().toPath().resolve("jtg-journal.jsonl"));
        assertTrue(journal, journal.contains("\"INVOKE\"") && journal.contains("mark"));
        assertFalse(journal, journal.contains("addTwice"));
        String dumped = String.join(" ", new File(folder.getRoot(), "jtg-dump").list());
        assertTrue(dumped, dumped.contains("mark") && !dumped.contains("addTwice"));
    }

    @Test
    public void aPropertyTurnsTheLogOn() throws Exception {
        String log = run(Watched.class, "-Djtg.runtime.log=system-err").succeed();
        assertTrue(log, log.contains("jtg: INVOKE SUCCEEDED") && log.contains("addTwice"));
        assertTrue(run(Watched.class, "-Djtg.runtime.log=yes").fail().contains("system-out, system-err"));
    }
}
