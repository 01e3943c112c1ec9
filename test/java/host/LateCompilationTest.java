package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeBundleException;
import org.jacoco.agent.AgentJar;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;

/** A program compiles the kernels whose bundle is missing or stale. */
public final class LateCompilationTest extends JavacProject {
    private static final String COMPILING = "compiling the kernels of app.Main now";

    private void buildProgram(String... options) throws IOException {
        build(Stream.concat(Stream.of(options), Stream.of(source("app/Main.java", PROGRAM), helper("return 1;")))
                .toArray(String[]::new));
    }

    private void changeHelperAlone(String body) throws IOException {
        build("-proc:none", "--release", "17", helper(body));
    }

    private int run() throws Exception {
        return run(JavaToGpu::useCpu, "app.Main", out);
    }

    private int run(Map<String, byte[]> files, boolean hidesClasses) throws Exception {
        return run(JavaToGpu::useCpu, "app.Main", new InMemory(getClass().getClassLoader(), files, hidesClasses));
    }

    private static void assertRefused(String blocker, String summary, ThrowingRunnable call) {
        GpuRuntimeBundleException refusal =
                (GpuRuntimeBundleException) assertThrows(InvocationTargetException.class, call).getCause();
        assertEquals(refusal.getMessage(), blocker, refusal.blocker());
        assertHolds(refusal.summary(), summary);
    }

    private Command program(String jar, String scope) {
        return new Command("java", "-cp", jar + ":" + out, "app.Main", scope).with("JTG_CACHE", root.resolve("cache"));
    }

    @Test
    public void aStaleDamagedOrMissingBundleGivesTodaysAnswer() throws Exception {
        buildProgram();
        changeHelperAlone("return 2;");
        assertEquals(2, run());
        byte[] whole = Files.readAllBytes(bundle);
        Files.writeString(bundle, "filtered");
        assertEquals(2, run());
        changeHelperAlone("return 1;");
        for (int at : new int[] {0, 4, 8, 12, 100}) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 8;
            Files.write(bundle, damaged);
            assertEquals(1, run());
        }
        Files.delete(bundle);
        assertEquals(1, run());
        assertRefused("bundle-unreadable", "the loader of app.Main does not give its class file",
                () -> run(Rewriting.read(out), true));
    }

    @Test
    public void aRefusalNamesItsLineAndTheReasonForCompiling() throws Exception {
        buildProgram();
        changeHelperAlone("return (int) System.nanoTime();");
        assertRefused("kernel-refused", "lib.Helper.value has changed", this::run);
        assertRefused("kernel-refused", "Helper.java:4: 'java.lang.System.nanoTime()' is not available", this::run);
    }

    @Test
    public void theOptionsOfTheBuildStillHold() throws Exception {
        buildProgram("-Ajtg.modules=opencl-c");
        changeHelperAlone("return 2;");
        assertEquals(2, run(JavaToGpu::useOpenCl, "app.Main", out));
        assertHolds(assertThrows(InvocationTargetException.class, this::run).getCause().getMessage(), "no cpu module");
    }

    @Test
    public void jaCoCosProbesAreLeftOut() throws Exception {
        buildProgram("--release", "17");
        changeHelperAlone("int sum = 0; for (int i = 0; i < 9; i++) { switch (i % 3) { case 0: sum += 2; break; "
                + "case 1: sum += i > 3 ? Table.SQUARES[i] : 1; } } return sum; } interface Table { int[] SQUARES = "
                + "{0, 1, 4, 9, 16, 25, 36, 49};");
        Files.delete(bundle);
        Path agent = root.resolve("agent.jar");
        AgentJar.extractTo(agent.toFile());
        System.setProperty("jacoco-agent.output", "none");
        assertEquals(3 * 2 + 1 + 16 + 49, run(JavaToGpu::useCpu, "app.Main", agent,
                Rewriting.jar(root.resolve("covered.jar"), Rewriting.instrument(Rewriting.read(out)))));
    }

    @Test
    public void theCacheServesUntilAClassChangesAgain() throws Exception {
        buildProgram();
        changeHelperAlone("return 2;");
        assertHolds(program(RUNTIME_JAR, "cpu").fail(), "lib.Helper.value has changed");
        String first = program(JAR, "cpu").succeed();
        assertHolds(first, COMPILING);
        assertHolds(first, "answer 2 on a device");
        String second = program(JAR, "cpu").succeed();
        assertFalse(second, second.contains(COMPILING));
        assertHolds(second, "answer 2 on a device");
        changeHelperAlone("return 3;");
        assertHolds(program(JAR, "cpu").succeed(), "answer 3 on a device");
    }

    @Test
    public void aFileThatIsReplacedUnderARunningProgramIsNotTakenForItsClass() throws Exception {
        build(helper("return 1;"), source("app/Main.java", PROGRAM.replace("int[] out = new",
                "System.out.println(lib.Helper.value()); "
                + "new java.util.Scanner(System.in).hasNext(); int[] out = new")));
        Path jar = Rewriting.jar(root.resolve("app.jar"), Rewriting.read(out));
        List<Process> programs = List.of(
                program(JAR, "cpu").start(), new Command("java", "-cp", JAR + ":" + jar, "app.Main", "cpu").start());
        for (Process program : programs) {
            assertTrue(program.inputReader().lines().anyMatch("1"::equals));
        }
        build(helper("return 2;"));
        Files.move(Rewriting.jar(root.resolve("new.jar"), Rewriting.read(out)), jar, StandardCopyOption.ATOMIC_MOVE);
        for (Process program : programs) {
            program.getOutputStream().close();
            assertHolds(String.join("\n", program.inputReader().lines().toList()),
                    "has changed since this JVM started");
        }
    }

    @Test
    public void aCacheThatTheLocaleCannotNameIsDoneWithout() throws Exception {
        buildProgram();
        Files.delete(bundle);
        assertHolds(program(JAR, "cpu").with("LC_ALL", "C").with("JTG_CACHE", root + "/josé").succeed(), "answer 1");
    }

    @Test
    public void aPlatformWithoutTheCompilerBuildsWithOneNote() throws Exception {
        String mac = "-Dos.name=Darwin -Dos.arch=aarch64";
        String said = new Command("javac", "-Werror", "-processorpath", JAR, "-cp", JAR, "-d", out.toString(),
                source("app/Main.java", PROGRAM), source("app/Too.java", PROGRAM.replace("Main", "Too")),
                helper("return 4;")).with("JAVA_TOOL_OPTIONS", mac).succeed();
        List<String> lines = said.lines().filter(line -> !line.startsWith("Picked up")).toList();
        assertEquals(said, 1, lines.size());
        assertHolds(lines.get(0), "Note: jtg: this jar has no compiler for darwin-aarch64");

        for (String scope : List.of("jvm", "fallback")) {
            assertHolds(program(JAR, scope).with("JAVA_TOOL_OPTIONS", mac).succeed(), "answer 4 on the JVM");
        }
        assertHolds(program(RUNTIME_JAR, "fallback").succeed(), "answer 4 on the JVM");
        assertHolds(program(RUNTIME_JAR, "cpu").fail(), "cannot read META-INF/jtg/app.Main.jtgb");
        assertHolds(program(JAR, "fallback").succeed(), "answer 4 on a device");
    }
}
