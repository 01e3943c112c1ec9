package host;

import static host.JavacProject.assertHolds;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jtg.runtime.GpuRuntimeMethodTestEvidence.cached;
import static jtg.runtime.GpuRuntimeMethodTestEvidence.persistentCached;
import static jtg.runtime.GpuRuntimeMethodTestProbes.compareWithReference;
import static jtg.runtime.GpuRuntimeMethodTestProbes.executeGpuProbe;
import static jtg.runtime.GpuRuntimeMethodTestProbes.fixtureInvocationMaterialization;
import static jtg.runtime.GpuRuntimeMethodTestProbes.fixtureReadiness;
import static jtg.runtime.GpuRuntimeMethodTestProbes.fixtureValueBindings;
import static jtg.runtime.GpuRuntimeMethodTestProbes.plan;
import static jtg.runtime.GpuRuntimeMethodTestProbes.warmAndSelectOpenCl;
import static jtg.runtime.GpuRuntimeMethodTestProbes.warmSelectionProbeEvidence;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jtg.api.GPU;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUFallbackVariant;
import jtg.api.annotations.GPUTest;
import jtg.runtime.GpuGeneratedLauncher;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuKernelDescriptor;
import jtg.runtime.GpuRuntimeBackendPolicy;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeCompileOptionsException;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import jtg.runtime.GpuRuntimeMethodTestEvidence;
import jtg.runtime.GpuRuntimeMethodTestProbes.Difference;
import jtg.runtime.GpuRuntimeMethodTestProbes.Invocation;
import jtg.runtime.GpuRuntimeMethodTestProbes.Outcome;
import jtg.runtime.GpuRuntimeMethodTestProbes.Probe;
import jtg.runtime.GpuRuntimeMethodTestProbes.Result;
import jtg.runtime.GpuRuntimeMethodTestProbes.ValueBinding;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Method tests, whose fixtures it writes in the working folder. That must be on the class path. */
public final class MethodTestTest {
    private static final GpuRuntimeCompileOptions BOTH = GpuRuntimeCompileOptions.defaults()
            .withBackendPolicy(GpuRuntimeBackendPolicy.inOrder(GpuBackendTarget.OPENCL, GpuBackendTarget.VULKAN));
    private static final String SCALED = "{\"out\": [3, 8]}";

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private final GpuGeneratedLauncher launcher = GpuGeneratedLauncherInvoker.launcher(Tested.class, "scale");
    private final Probe exact = plan(Tested.class, "scale").get(0);
    private final Probe near = plan(launcher.descriptor()).get(1);

    record Pair(int count, float size) {}

    static final class Tested {
        private Tested() {}

        @jtg.api.annotations.GPU
        @GPUTest(id = "exact", inputs = "in.json", expectedOutputs = "/out.json", tags = "quick")
        @GPUTest(id = "near", inputs = "in.json", expectedOutputs = "near.json", tolerance = "abs=0.5",
                selectionProbe = false)
        static void scale(float by, Pair[] pairs, float[] out) {
            int i = GPU.get_global_id(0);
            out[i] = by * pairs[i].count() * pairs[i].size();
        }
    }

    static final class Doubling {
        private Doubling() {}

        @jtg.api.annotations.GPU
        @GPUFallbackVariant(group = "doubling", priority = 1)
        @GPUTest(inputs = "three.json", expectedOutputs = "six.json")
        static void wrong(int[] data) {
            data[GPU.get_global_id(0)] += 2;
        }

        @jtg.api.annotations.GPU
        @GPUFallbackVariant(group = "doubling")
        @GPUTest(inputs = "three.json", expectedOutputs = "six.json")
        static void right(int[] data) {
            data[GPU.get_global_id(0)] *= 2;
        }
    }

    private static void save(String name, String text) throws IOException {
        Files.writeString(Path.of(name), text, UTF_8);
    }

    private static <T> T within(GpuScope scope, Supplier<T> work) {
        try (scope) {
            return work.get();
        }
    }

    /** The input is in the kernel's package, and as Windows saves it. */
    @Before
    public void saveFixtures() throws IOException {
        Files.createDirectories(Path.of("host"));
        save("host/in.json", "\uFEFF{\r\n \"by\": 2,\r\n"
                + " \"pairs\": [{\"count\": 3, \"size\": 0.5}, {\"count\": 1, \"size\": 4}]\r\n}\r\n");
        save("out.json", SCALED);
        save("near.json", "{\"out\": [3.25, 8]}");
    }

    @Test
    public void aFixtureBecomesJavaArguments() {
        assertEquals(new Probe(launcher.descriptor(), "exact", "", List.of("in.json"), List.of("/out.json"),
                List.of("quick"), true), exact);
        assertTrue(fixtureReadiness(exact).ready());
        List<ValueBinding> bindings = fixtureValueBindings(exact);
        assertEquals(new ValueBinding("by", 2f, Optional.empty()), bindings.get(0));
        assertArrayEquals(new Pair[] {new Pair(3, 0.5f), new Pair(1, 4)}, (Pair[]) bindings.get(1).value());
        assertArrayEquals(new float[2], (float[]) bindings.get(2).value(), 0);
        assertArrayEquals(new float[] {3, 8}, (float[]) bindings.get(2).expected().orElseThrow(), 0);

        Invocation invocation = fixtureInvocationMaterialization(exact);
        assertEquals(JavaToGpu.launch1D(2), invocation.config());
        launcher.invokeWithConfigAndStandardBackendAndDevice(invocation.config(), BOTH, invocation.arguments());
        assertArrayEquals(new float[] {3, 8}, (float[]) invocation.arguments()[2], 0);
    }

    @Test
    public void aBadFixtureNamesItsFileKeyAndCause() throws IOException {
        save("out.json", "{\"oot\": [1]}");
        String problem = fixtureReadiness(exact).problem();
        assertHolds(problem, "/out.json: key 'oot': there is no such parameter");
        assertEquals(problem,
                assertThrows(GpuRuntimeCompileOptionsException.class, () -> fixtureValueBindings(exact)).summary());
        assertEquals(Outcome.INVALID, compareWithReference(exact, invocation -> {}).outcome());
        assertEquals(problem, within(JavaToGpu.useOpenCl(), () -> executeGpuProbe(exact)).message());

        Files.delete(Path.of("out.json"));
        assertHolds(fixtureReadiness(exact).problem(), "/out.json: it is not on the class path");
        save("host/in.json", "{\"by\": 1, \"pairs\": [], \"@local\": [0]}");
        assertHolds(fixtureReadiness(near).problem(), "key '@local'");
    }

    @Test
    public void aReferenceIsJudgedWithinTheTolerance() {
        Result[] results = Stream.of(near, exact).map(probe -> compareWithReference(probe, invocation ->
                System.arraycopy(new float[] {3.5f, 8}, 0, invocation.arguments()[2], 0, 2))).toArray(Result[]::new);
        assertTrue(results[0].message(), results[0].passed());
        assertEquals(Outcome.FAILED, results[1].outcome());
        assertEquals(List.of(new Difference("out[0]", "3.0", "3.5")), results[1].differences());
    }

    @Test
    public void aProbeRunsInAnyScope() throws IOException {
        for (Supplier<GpuScope> opener :
                List.<Supplier<GpuScope>>of(JavaToGpu::useJvm, JavaToGpu::useOpenCl, JavaToGpu::useVulkan)) {
            try (GpuScope scope = opener.get()) {
                save("out.json", SCALED);
                assertEquals(new Result(exact, scope.device(), Outcome.PASSED, "", List.of(), false),
                        executeGpuProbe(exact));
                assertFalse(executeGpuProbe(exact).fromEvidence());
                save("out.json", "{\"out\": [3, 9]}");
                assertEquals(List.of(new Difference("out[1]", "9.0", "8.0")), executeGpuProbe(exact).differences());
                save("out.json", "{\"out\": [3, 8, 0]}");
                Result fault = executeGpuProbe(exact);
                assertEquals(Outcome.FAILED, fault.outcome());
                assertHolds(fault.message(), "out of bounds");
            }
        }
    }

    @Test
    public void anEarlierFaultIsNotTheProbes() {
        try (GpuScope scope = JavaToGpu.useOpenCl()) {
            launcher.prepareWithConfig(JavaToGpu.launch1D(2), 1f, scope.allocate(Pair[].class, 1),
                    scope.allocate(float[].class, 1)).submit();
            assertThrows(GpuRuntimeKernelExecutionException.class, () -> executeGpuProbe(exact));
            assertTrue(executeGpuProbe(exact).passed());
        }
    }

    @Test
    public void evidenceStandsInUntilItIsOldDamagedOrOfOtherValues() throws IOException {
        Path cache = folder.getRoot().toPath();
        try (GpuScope scope = JavaToGpu.useOpenCl()) {
            for (GpuRuntimeMethodTestEvidence evidence : List.of(cached(), persistentCached(cache))) {
                save("out.json", SCALED);
                assertFalse(executeGpuProbe(exact, evidence).fromEvidence());
                assertEquals(new Result(exact, scope.device(), Outcome.PASSED, "", List.of(), true),
                        executeGpuProbe(exact, evidence));
                save("out.json", "{\"out\": [3, 9]}");
                assertEquals(Outcome.FAILED, executeGpuProbe(exact, evidence).outcome());
            }
            assertTrue(executeGpuProbe(exact, persistentCached(cache, Duration.ofHours(1))).fromEvidence());
            assertFalse(executeGpuProbe(exact, persistentCached(cache, Duration.ofNanos(1))).fromEvidence());
            try (Stream<Path> entries = Files.list(cache.resolve("evidence"))) {
                for (Path entry : entries.toList()) {
                    Files.writeString(entry, "damaged");
                }
            }
            assertFalse(executeGpuProbe(exact, persistentCached(cache)).fromEvidence());
        }
    }

    @Test
    public void warmEvidenceRanksOrRejectsADevice() throws IOException {
        Path cache = folder.getRoot().toPath();
        GpuRuntimeCompileOptions ranked = BOTH.withPersistentMethodTestProbeEvidenceRanking(cache);
        Supplier<String> winner = () -> launcher.explain(ranked).winner().orElseThrow().device().backend();
        assertFalse(launcher.explain(ranked).text().contains("jtg.method-tests"));
        assertFalse(Files.exists(cache.resolve("evidence")));

        // The evidence overturns the order of the devices without it.
        boolean openClLeads = winner.get().equals("opencl");
        GpuBackendTarget other = openClLeads ? GpuBackendTarget.VULKAN : GpuBackendTarget.OPENCL;
        List<Result> results = warmSelectionProbeEvidence(
                launcher.descriptor(), GpuRuntimeCompileOptions.defaults(other), persistentCached(cache));
        assertEquals(List.of(exact), results.stream().filter(Result::passed).map(Result::probe).distinct().toList());
        assertEquals(openClLeads ? "vulkan" : "opencl", winner.get());
        assertHolds(warmAndSelectOpenCl(launcher.descriptor(), persistentCached(cache)).text(), "passed 1 of 1");

        save("out.json", "{\"out\": [3, 9]}");
        assertEquals(Optional.empty(), warmAndSelectOpenCl(launcher.descriptor(), persistentCached(cache)).winner());
        assertEquals("vulkan", winner.get());
        assertHolds(launcher.explain(ranked).text(), "it failed the test 'exact'");
        assertEquals("opencl", launcher.explain(BOTH).winner().orElseThrow().device().backend());
    }

    @Test
    public void aVariantThatFailsItsProbeGivesWayToAnother() throws IOException {
        save("three.json", "{\"data\": [3]}");
        save("six.json", "{\"data\": [6]}");
        GpuKernelDescriptor wrong = GpuGeneratedLauncherInvoker.launcher(Doubling.class, "wrong").descriptor();
        assertEquals(Doubling.class.getName() + ".right",
                warmAndSelectOpenCl(wrong, cached()).winner().orElseThrow().kernel());
    }
}
