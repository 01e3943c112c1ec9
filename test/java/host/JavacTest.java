package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeCompileOptions;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What javac does with jtg.jar: its messages, and rebuilds of every kind. */
public final class JavacTest {
    private static final String JAR =
            URI.create(JavaToGpu.class.getProtectionDomain().getCodeSource().getLocation().toString()).getPath();
    private static final String KERNEL = """
            package app;
            public class Main {
                @jtg.api.annotations.GPU
                public static void kernel(int[] out) {
                    out[jtg.api.GPU.get_global_id(0)] = lib.Helper.value();
                }
            }
            """;

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private Path root;
    private Path out;
    private Path bundle;
    private String messages;

    @Before
    public void makeFolders() throws IOException {
        root = folder.newFolder("a project").toPath();
        out = Files.createDirectory(root.resolve("out"));
        bundle = out.resolve("META-INF/jtg/app.Main.jtgb");
    }

    private String source(String path, String text) throws IOException {
        Path file = root.resolve("src").resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toString();
    }

    private String helper(String body) throws IOException {
        return source("lib/Helper.java",
                "package lib;\npublic class Helper {\n  public static int value() {\n    " + body + "\n  }\n}\n");
    }

    private boolean javacAlone(String... words) {
        List<String> all = new ArrayList<>(List.of("-processorpath", JAR, "-encoding", "UTF-8", "-Xlint:all"));
        all.addAll(List.of(words));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, said, said, all.toArray(String[]::new));
        messages = said.toString(StandardCharsets.UTF_8);
        return status == 0;
    }

    /** A later option replaces these. */
    private boolean javac(String... words) {
        List<String> all = new ArrayList<>(List.of("-d", out.toString(), "-cp", JAR + ":" + out));
        all.addAll(List.of(words));
        return javacAlone(all.toArray(String[]::new));
    }

    private void build(String... words) {
        assertBuilt(javac(words));
    }

    private void assertBuilt(boolean succeeded) {
        assertTrue(messages, succeeded);
    }

    private void assertSaid(String text) {
        assertTrue(messages, messages.contains(text));
    }

    private int run(Supplier<GpuScope> scopes, String className, Path... classPath) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new)); GpuScope scope = scopes.get()) {
            int[] result = {-1};
            loader.loadClass(className).getMethod("kernel", int[].class).invoke(null, result);
            scope.finish();
            return result[0];
        }
    }

    private int run() throws Exception {
        return run(JavaToGpu::useVulkan, "app.Main", out);
    }

    @Test
    public void buildingAgainGivesTheSameFiles() throws Exception {
        String main = source("app/Main.java", KERNEL);
        build("-Werror", main, helper("return 1;"));
        byte[] firstBundle = Files.readAllBytes(bundle);
        byte[] firstClass = Files.readAllBytes(out.resolve("app/Main.class"));
        build(main);
        build(main, out.resolve("app/generated/Main_kernel_GpuLauncher.java").toString());
        assertArrayEquals(firstBundle, Files.readAllBytes(bundle));
        assertArrayEquals(firstClass, Files.readAllBytes(out.resolve("app/Main.class")));
        assertEquals(1, run());

        Files.setLastModifiedTime(bundle, FileTime.fromMillis(0));
        build(source("Other.java", "class Other {}"));
        assertEquals(0, Files.getLastModifiedTime(bundle).toMillis());
    }

    @Test
    public void aChangeToAHelperAloneReachesTheKernel() throws Exception {
        build(source("app/Main.java", KERNEL), helper("return 1;"));
        build(helper("return 2;"));
        assertEquals(2, run());

        assertFalse(javac(helper("return (int) System.nanoTime();")));
        assertSaid("Helper.java:4: error: 'java.lang.System.nanoTime()' is not available in a kernel");
        assertFalse(Files.exists(out.resolve("lib/Helper.class")) || Files.exists(bundle));
        build(helper("return 3;"));
        assertEquals(3, run());
    }

    @Test
    public void aBuildThatJavacAbandonedIsFinishedByTheNext() throws Exception {
        build(helper("return 1;"));
        assertFalse(javac(source("app/Main.java", KERNEL), source("Z.java", "class Z { int z = true; }")));
        assertFalse(messages, messages.contains("jtg"));
        assertTrue(Files.exists(out.resolve("app/Main.class")));
        build(source("Z.java", "class Z {}"));
        assertEquals(1, run());
    }

    @Test
    public void aRemovedKernelLeavesNoBundle() throws Exception {
        build(source("app/Main.java", KERNEL), helper("return 1;"));
        build(source("app/Main.java", "package app; public class Main {}"));
        assertEquals(List.of(), List.of(bundle.getParent().toFile().list()));
    }

    @Test
    public void everyRefusalIsAnErrorAtItsLine() throws IOException {
        assertFalse(javac(source("Bad.java", """
                class Bad {
                    @jtg.api.annotations.GPU
                    static void first(int[] out) {
                        out[0] = 1;
                        out[1] = new int[out[2]].length;
                    }
                    @jtg.api.annotations.GPU
                    static void second(String text) {}
                }
                """)));
        assertSaid("Bad.java:5: error: ");
        assertSaid("[array-size]\n        out[1] = new int[out[2]].length;");
        assertSaid("Bad.java:8: error: parameter 'text'");
        assertSaid("help: ");
        assertFalse(Files.exists(out.resolve("Bad.class")));

        assertFalse(
                javac(source("Worse.java", "class Worse {\n@jtg.api.annotations.GPU int kernel() { return 1; } }")));
        assertSaid("Worse.java:2: error: a kernel must be a 'static void' method");
    }

    @Test
    public void aRefusalInALibraryIsAtItsCaller() throws IOException {
        Path library = root.resolve("library");
        build("-d", library.toString(), helper("return (int) System.nanoTime();"));
        assertFalse(javac("-cp", JAR + ":" + library, source("app/Main.java", KERNEL)));
        assertSaid("Main.java:5: error: Helper.java:4: 'java.lang.System.nanoTime()'");
    }

    @Test
    public void optionsReachTheCompiler() throws IOException {
        String racy = source("Racy.java", """
                class Racy {
                    @jtg.api.annotations.GPU
                    static void kernel(int[] out) {
                        out[0] = jtg.api.GPU.get_global_id(0);
                    }
                    static class Too {
                        @jtg.api.annotations.GPU
                        static void kernel(int[] out) { out[1] = jtg.api.GPU.get_global_id(0); }
                    }
                }
                """);
        Path file = root.resolve("report.properties");
        build("-Ajtg.irValidationReport=" + file, racy);
        assertSaid("Racy.java:4: warning: ");
        Properties report = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            report.load(in);
        }
        assertTrue(report.toString(), report.containsValue("Racy.java:4") && report.containsValue("Racy.java:8"));
        assertEquals(2 + 5 * Integer.parseInt(report.getProperty("findings")), report.size());

        assertFalse(javac("-Ajtg.irValidation=strictSafety", racy));
        assertSaid("Racy.java:4: error: ");
        assertFalse(javac("-Ajtg.modules=elf", racy));
        assertSaid("unknown format 'elf'");
        assertFalse(javac("-Ajtg.command=" + root.resolve("absent"), racy));
        assertSaid("cannot start the compiler");
        assertFalse(Files.exists(out.resolve("Racy.class")));
    }

    @Test
    public void worksInTheUnnamedPackageWithoutDebugTablesOrAnOutputFolder() throws Exception {
        helper("return 4;");
        String sources = root.resolve("src").toString();
        assertBuilt(javacAlone("-g:none", "-cp", JAR + ":" + sources, "-s", sources,
                source("Main.java", KERNEL.replace("package app;", "").replace("out", "größe"))));
        assertEquals(4, run(JavaToGpu::useVulkan, "Main", Path.of(sources)));
    }

    @Test
    public void kernelsMayBeAnywhereAndHaveAnyNames() throws Exception {
        build("-Werror", source("Odd.java", """
                public interface Odd {
                    @jtg.api.annotations.GPU
                    static void nothing() {}
                    @jtg.api.annotations.GPU
                    static void names(long jtg, int size, int LAUNCHER, int... arguments) {}
                    static void kernel(int[] out) {
                        class Local {
                            @jtg.api.annotations.GPU
                            static void seven(int[] out) { out[jtg.api.GPU.get_global_id(0)] = 7; }
                        }
                        Local.seven(out);
                    }
                }
                """));
        assertEquals(7, run(JavaToGpu::useVulkan, "Odd", out));

        String kernel = "@jtg.api.annotations.GPU static void %s() {}";
        assertFalse(javac(source("A.java",
                "class A {" + kernel.formatted("b_c") + "} class A_b {" + kernel.formatted("c") + "}")));
        assertSaid("A_b_c_GpuLauncher is also that of A.b_c()");
    }

    @Test
    public void findsHelpersInOtherModules() throws Exception {
        Path library = root.resolve("library");
        build("-d", library.toString(), helper("return 5;"),
                source("lib/module-info.java", "module lib { exports lib; }"));
        build("-p", JAR + ":" + library, source("app/Main.java", KERNEL),
                source("app/module-info.java", "module app { requires jtg; requires lib; }"));
        assertEquals(5, run(JavaToGpu::useVulkan, "app.Main", out, library));
    }

    @Test
    public void aClassCompiledWithoutTheProcessorRunsOnlyOnTheJvm() throws Exception {
        build("-proc:none", source("app/Main.java", KERNEL), helper("return 6;"));
        int[] result = {0};
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()})) {
            Class<?> main = loader.loadClass("app.Main");
            try (GpuScope scope = JavaToGpu.useJvm()) {
                GpuGeneratedLauncherInvoker.launcher(main, "kernel").invoke((Object) result);
                assertTrue(scope.device().isEmpty());
            }
            assertEquals(6, result[0]);
            assertTrue(assertThrows(GpuRuntimeBundleException.class,
                    () -> GpuGeneratedLauncherInvoker.launcher(main, "kernel")
                    .invokeWithStandardBackendAndDevice(GpuRuntimeCompileOptions.defaults(), (Object) result))
                    .help().contains("processor path"));
        }
    }

    @Test
    public void anOlderReleaseGetsPlainClassFiles() throws IOException {
        build("--release", "11", source("app/Main.java", KERNEL), helper("return 1;"));
        assertSaid("warning: calling kernels from Java takes release 17");
        assertTrue(Files.exists(out.resolve("app/Main.class")) && !Files.exists(bundle));
    }

    @Test
    public void theBestVariantOfAnyJarRuns() throws Exception {
        String variant = """
                import jtg.api.*;
                import jtg.api.annotations.*;
                public class %s {
                    @jtg.api.annotations.GPU @GPUFallbackVariant(group = "answer", priority = %d) %s
                    public static void kernel(int[] out) { out[jtg.api.GPU.get_global_id(0)] = %2$d; }
                }
                """;
        Path other = root.resolve("other");
        build(source("Plain.java", variant.formatted("Plain", 1, "")));
        build("-d", other.toString(), source("Tuned.java",
                variant.formatted("Tuned", 2, "@GPUDeviceConstraint(backends = GpuBackendTarget.VULKAN)")));
        assertEquals(1, run(JavaToGpu::useVulkan, "Plain", out));
        assertEquals(2, run(JavaToGpu::useVulkan, "Plain", out, other));
        assertEquals(1, run(JavaToGpu::useOpenCl, "Tuned", out, other));
    }
}
