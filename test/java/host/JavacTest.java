package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuGeneratedLauncherInvoker;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeCompileOptions;
import jtg.runtime.GpuRuntimeException;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TestRule;

/** What javac does with jtg.jar: its messages, and rebuilds of every kind. */
public final class JavacTest extends JavacProject {
    /** A program's own compiler would hide what javac has left undone. */
    @Rule
    public final TestRule noCompiler = new NoCompiler();

    private static final String KERNEL = """
            package app;
            public class Main {
                @jtg.api.annotations.GPU
                public static void kernel(int[] out) {
                    out[jtg.api.GPU.get_global_id(0)] = lib.Helper.value();
                }
            }
            """;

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
        assertSaid("Worse.java:2: error: a kernel must be a 'void' method with a body");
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
                        SWAP
                    }
                    static class Too {
                        @jtg.api.annotations.GPU
                        static void kernel(int[] out) { SWAP }
                    }
                }
                """.replace("SWAP",
                "int k = out[jtg.api.GPU.get_global_id(0)], t = out[k]; out[k] = out[k / 2]; out[k / 2] = t + 5;"));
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
    public void findsHelpersInAnyPackageOfTheClassPath() throws Exception {
        // The JDK has the last package too, and hides it.
        List<String> packages = List.of("", "javax.vecmath", "sun.example", "com.sun.media.sound");
        List<String> words = new ArrayList<>(List.of("-proc:none", "-d", root.resolve("library").toString()));
        StringBuilder sum = new StringBuilder("0");
        for (String name : packages) {
            words.add(source(name + "_/Helper.java", (name.isEmpty() ? "" : "package " + name + ";")
                    + "public class Helper { public static int value() { return " + words.size() + "; } }"));
            sum.append(" + ").append(name.isEmpty() ? "" : name + ".").append("Helper.value()");
        }
        build(words.toArray(String[]::new));
        Path library = Rewriting.jar(root.resolve("library.jar"), Rewriting.read(root.resolve("library")));
        build("-cp", JAR + ":" + library,
                source("Main.java", KERNEL.replace("package app;", "").replace("lib.Helper.value()", sum)));
        assertEquals(3 + 4 + 5 + 6, run(JavaToGpu::useVulkan, "Main", out, library));
    }

    @Test
    public void findsHelpersInAPatchedModuleAndBesideIt() throws Exception {
        Path plain = root.resolve("plain");
        Path patch = root.resolve("patch");
        build("-d", plain.toString(), source("other/Other.java",
                "package other; public class Other { public static int value() { return 8; } }"));
        build("-d", patch.toString(), "-cp", plain.toString(), helper("return other.Other.value();"));
        build("-p", JAR, "-cp", plain.toString(), "--patch-module", "app=" + patch + ":" + root.resolve("src/tests"),
                "--add-reads", "app=ALL-UNNAMED", source("tests/app/Main.java", KERNEL),
                source("tests/module-info.java", "module app { requires jtg; }"));
        assertEquals(8, run(JavaToGpu::useVulkan, "app.Main", out, patch, plain));
    }

    @Test
    public void buildsSeveralModulesAtOnce() throws Exception {
        source("lib/module-info.java", "module lib { exports lib; }");
        source("lib/lib/Helper.java", "package lib; public class Helper { public static int value() { return 9; } }");
        source("app/module-info.java", "module app { requires jtg; requires lib; }");
        source("app/app/Main.java", KERNEL);
        for (String module : List.of("lib", "app")) {
            build("-p", JAR, "--module-source-path", root.resolve("src").toString(), "--module", module);
        }
        assertEquals(9, run(JavaToGpu::useVulkan, "app.Main", out.resolve("app"), out.resolve("lib")));
    }

    @Test
    public void rawCodeHasItsParametersNamesWithoutDebugTables() throws Exception {
        String helper = source("lib/Helper.java", """
                package lib;
                public class Helper {
                    @jtg.api.annotations.CCode(code = "return big - small[0];")
                    public static native long less(long big, int[] small);
                    @jtg.api.annotations.CCode(code = "return 2 * once;")
                    public static int twice(int once) { return 0; }
                    @jtg.api.annotations.GPUIntrinsic(code = "{0} * {1}")
                    public static native int times(int a, int b);
                }
                """);
        String main = source("app/Main.java", """
                package app;
                import static lib.Helper.*;
                public class Main {
                    @jtg.api.annotations.GPU public static void kernel(int[] out) {
                        out[jtg.api.GPU.get_global_id(0)] = next(times(3, twice((int) less(4, out))));
                    }
                    @jtg.api.annotations.CCode(code = "return v + 1;")
                    static native int next(int v);
                }
                """);
        Path library = root.resolve("library");
        build("-proc:none", "-d", library.toString(), helper);
        assertFalse(javac("-cp", JAR + ":" + library, main));
        assertSaid("Main.java:5: error: 'lib.Helper.less' has lost the parameters' names");
        assertSaid("compile its class with jtg.jar on javac's processor path");

        build("-g:none", "--release", "11", "-d", library.toString(), helper);
        build("-cp", JAR + ":" + library, main);
        assertEquals(31, run(JavaToGpu::useOpenCl, "app.Main", out, library));

        // The names are a part of the code's meaning.
        Files.writeString(Path.of(helper), Files.readString(Path.of(helper)).replace("long big", "long large"));
        build("-d", library.toString(), helper);
        Throwable stale = assertThrows(InvocationTargetException.class,
                () -> run(JavaToGpu::useOpenCl, "app.Main", out, library)).getCause();
        assertTrue(stale.getMessage(), stale.getMessage().contains("lib.Helper.less has changed"));
    }

    @Test
    public void withoutABundleTheJvmGivesTheDefaultGridOrRefuses() throws Exception {
        build("-proc:none", source("Grids.java", """
                public class Grids {
                    @jtg.api.annotations.GPU
                    public static void once(int[] out) { out[0]++; }
                    @jtg.api.annotations.GPU
                    public static void rows(int[] out) { out[jtg.api.GPU.get_global_id(1)]++; }
                    @jtg.api.annotations.GPU
                    public static void unclear(int[] out) { out[0] += new Grids().one(); }
                    int one() { return 1; }
                }
                """));
        int[] result = {0, 0};
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()});
                GpuScope scope = JavaToGpu.useJvm()) {
            Class<?> grids = loader.loadClass("Grids");
            for (String name : List.of("unclear", "rows")) {
                assertEquals("global-size-unknown", assertThrows(GpuRuntimeException.class,
                        () -> GpuGeneratedLauncherInvoker.launcher(grids, name).invoke((Object) result)).blocker());
                scope.finish();
                assertEquals(0, result[0]);
            }
            GpuGeneratedLauncherInvoker.launcher(grids, "once").invoke((Object) result);
            assertEquals(1, result[0]);
        }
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
