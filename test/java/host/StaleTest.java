package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeBundleException;
import org.jacoco.agent.AgentJar;
import org.junit.Rule;
import org.junit.Test;
import org.junit.function.ThrowingRunnable;
import org.junit.rules.TestRule;

/** A bundle runs only with classes that mean what they meant when it was compiled. */
public final class StaleTest extends JavacProject {
    private static final String LIBRARY = """
            package maths;
            public class Rates {
                private static final int[] TABLE = {1, 2, "maths.Rates".length() * 0};
                private static final String DIGITS = new String[] {"123"}[0];
                private static final int THIRD = DIGITS.charAt(2) - '0';
                private static void reset() { TABLE[1] = 0; }
                static int size() { return TABLE.length; }
                static Object unrelated() { return "text"; }
                public static int apply(int x) {
                    java.util.function.IntUnaryOperator step = v -> v + 7;
                    Shape square = new Square();
                    switch (x) {
                        case 0: return -1;
                        case 10: return step.applyAsInt(x * 2) + TABLE[1] + THIRD + square.sides() + Child.level();
                        default: return 0;
                    }
                }
                interface Named { default int corners() { return 4; } }
                static class Shape implements Named { int sides() { return corners(); } }
                static class Square extends Shape {}
                static class Parent { static int level() { return 100; } }
                static class Child extends Parent {}
                @jtg.api.annotations.GPUStruct
                public static class Pair { public int first; public int second; }
            }
            """;
    private static final String MAIN = """
            package app;
            import maths.Rates;
            public class Main {
                @jtg.api.annotations.GPU
                static void rate(int[] out, Rates.Pair pair) {
                    out[jtg.api.GPU.get_global_id(0)] = Rates.apply(pair.second);
                }
                @jtg.api.annotations.GPU
                static void rate(int[] out) {}
                public static void kernel(int[] out) {
                    Rates.Pair pair = new Rates.Pair();
                    pair.second = 10;
                    rate(out, pair);
                }
            }
            """;
    private static final int ANSWER = 27 + 2 + 3 + 4 + 100;
    private static final String SIMPLE_MAIN = """
            package app;
            public class Main {
                @jtg.api.annotations.GPU
                public static void kernel(int[] out) { out[jtg.api.GPU.get_global_id(0)] = maths.Rates.apply(10); }
            }
            """;

    @Rule
    public final TestRule noCompiler = new NoCompiler();

    private int versions;

    /** Compiles a version of the library, in which each text is replaced by the one after it. */
    private Path library(String... replacements) throws IOException {
        String text = LIBRARY;
        for (int i = 0; i < replacements.length; i += 2) {
            assertTrue(replacements[i], text.contains(replacements[i]));
            text = text.replace(replacements[i], replacements[i + 1]);
        }
        Path classes = root.resolve("library" + versions++);
        build("-proc:none", "--release", "17", "-d", classes.toString(), source("maths/Rates.java", text));
        return classes;
    }

    private Path buildAgainstLibrary(String main, String... options) throws IOException {
        Path library = library();
        List<String> words = new ArrayList<>(List.of(options));
        words.addAll(List.of("--release", "17", "-cp", JAR + ":" + library, source("app/Main.java", main)));
        build(words.toArray(String[]::new));
        return library;
    }

    private int run(Path... classPath) throws Exception {
        return run(JavaToGpu::useVulkan, "app.Main", classPath);
    }

    private int run(Map<String, byte[]> files, Path... more) throws Exception {
        List<Path> classPath = new ArrayList<>(List.of(more));
        classPath.add(Rewriting.jar(root.resolve("all" + versions++ + ".jar"), files));
        return run(classPath.toArray(Path[]::new));
    }

    private static int run(ClassLoader loader) throws Exception {
        return run(JavaToGpu::useVulkan, "app.Main", loader);
    }

    private static GpuRuntimeBundleException assertRefused(String blocker, String summary, ThrowingRunnable call) {
        GpuRuntimeBundleException refusal =
                (GpuRuntimeBundleException) assertThrows(summary, InvocationTargetException.class, call).getCause();
        assertEquals(blocker, refusal.blocker());
        assertTrue(refusal.summary(), refusal.summary().contains(summary));
        return refusal;
    }

    private void assertStale(String summary, String... replacements) throws IOException {
        Path changed = library(replacements);
        assertTrue(assertRefused("bundle-stale", summary, () -> run(out, changed)).help()
                .startsWith("compile app.Main again"));
    }

    @Test
    public void eachChangeThatCanAlterTheAnswerIsRefused() throws Exception {
        assertEquals(ANSWER, run(out, buildAgainstLibrary(MAIN)));
        assertStale("maths.Rates.apply has changed", "x * 2", "x * 3");
        assertStale("maths.Rates.apply has changed", "v + 7", "v + 8");
        assertStale("maths.Rates.apply has changed", "case 10", "case 11");
        assertStale("the static initializer of maths.Rates", "{1, 2,", "{1, 5,");
        assertStale("the static initializer of maths.Rates", "\"123\"", "\"124\"");
        assertStale("maths.Rates.TABLE has changed", "private static final int[]", "public static final int[]");
        assertStale("maths.Rates$Named.corners has changed", "return 4", "return 5");
        assertStale("maths.Rates$Square.sides has changed",
                "extends Shape {}", "extends Shape { int sides() { return 3; } }");
        assertStale("maths.Rates$Child.level has changed",
                "extends Parent {}", "extends Parent { static int level() { return 1; } }");
        assertStale("of maths.Rates$Shape have changed", "Shape implements Named", "Shape implements Named, Cloneable");
        assertStale("of maths.Rates$Pair have changed", "int first; public int second", "int second; public int first");
        assertStale("of maths.Rates$Pair have changed", "GPUStruct", "GPUStruct @jtg.api.annotations.GPUAligned(16)");
        assertStale("maths.Rates$Parent.level has changed",
                "static int level", "@jtg.api.annotations.CCode(code = \"return 1;\") static int level");
        assertStale("Rates$Tuner.tune, which can reach a private field of maths.Rates, is new",
                "interface Named", "static class Tuner { void tune() { TABLE[1] = 0; } } interface Named");
        assertStale("Rates.unrelated, which can reach a private field of maths.Rates, is new",
                "return \"text\"", "return (Runnable) () -> reset()");
        assertStale("Rates.size, which can reach a private field of maths.Rates, has changed",
                "TABLE.length", "TABLE[1]++");
        // The call is the same but for its class, which is therefore held to the digests of the one that it replaces.
        assertStale("maths.Rates$Other.level has changed", "Child.level()", "Other.level()", "interface Named",
                "static class Other extends Parent { static int level() { return 1; } } interface Named");

        Path library = library();
        build("-proc:none", "-cp", JAR + ":" + library,
                source("app/Main.java", MAIN.replace("pair.second)", "pair.first)")));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL(), library.toUri().toURL()});
                GpuScope scope = JavaToGpu.useVulkan()) {
            Class<?> main = loader.loadClass("app.Main");
            assertTrue(assertThrows(GpuRuntimeBundleException.class, () -> JavaToGpu.prepare(main, "rate", new int[1]))
                    .summary().contains("app.Main.rate has changed"));
            scope.finish();
        }
    }

    @Test
    public void rewritingAndUnrelatedEditsAreNoError() throws Exception {
        Map<String, byte[]> files = Rewriting.read(buildAgainstLibrary(MAIN), out);
        assertEquals(ANSWER, run(out, library("return \"text\";", "return (Runnable) () -> new Object() {};",
                "public static int apply",
                "static int added;\n\nint apply() { return 1; }\n@Deprecated public static int apply",
                "Shape square", "final Shape other", "square.", "other.")));
        assertEquals(ANSWER, run(Rewriting.shade(files, "maths", "app/shaded/maths")));
        assertEquals(ANSWER, run(JavaToGpu::useVulkan, "shaded.app.Main", new InMemory(getClass().getClassLoader(),
                Rewriting.shade(Rewriting.shade(files, "app", "shaded/app"), "maths", "shaded/maths"), false)));

        Path agent = root.resolve("agent.jar");
        AgentJar.extractTo(agent.toFile());
        System.setProperty("jacoco-agent.output", "none");
        assertEquals(ANSWER, run(Rewriting.instrument(Rewriting.shade(files, "maths", "elsewhere")), agent));

        // A class that has only taken a moved class's name is not compared, and the moved one is.
        Path changed = library("x * 2", "x * 3");
        assertEquals(ANSWER, run(Rewriting.shade(files, "maths", "moved"), changed));
        assertRefused("bundle-stale", "moved.Rates.apply has changed",
                () -> run(Rewriting.shade(Rewriting.read(out, changed), "maths", "moved"), library()));

        files.keySet().removeIf(path -> path.startsWith("maths/") && !path.contains("Pair"));
        assertEquals(ANSWER, run(files));
    }

    @Test
    public void eachKindOfLoaderIsChecked() throws Exception {
        Path library = buildAgainstLibrary(SIMPLE_MAIN);
        Path changed = library("x * 2", "x * 3");
        ClassLoader own = getClass().getClassLoader();
        Map<String, byte[]> app = Rewriting.read(out);

        assertEquals(ANSWER, run(new InMemory(own, Rewriting.read(out, library), true)));
        assertRefused("bundle-stale", "maths.Rates.apply",
                () -> run(new InMemory(new InMemory(own, Rewriting.read(changed), false), app, true)));
        assertRefused("bundle-unchecked", "whether maths.Rates has changed",
                () -> run(new InMemory(new InMemory(own, Rewriting.read(changed), true), app, false)));

        // This one defines the class itself, while its parent has the file of the older version.
        try (URLClassLoader childFirst = new URLClassLoader(new URL[] {out.toUri().toURL(), changed.toUri().toURL()},
                new InMemory(own, Rewriting.read(library), false)) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.startsWith("maths.") && findLoadedClass(name) == null
                        ? findClass(name) : super.loadClass(name, resolve);
            }
        }) {
            assertRefused("bundle-stale", "maths.Rates.apply", () -> run(childFirst));
        }

        Map<String, byte[]> releases = Rewriting.read(out, library);
        releases.put("META-INF/MANIFEST.MF", "Multi-Release: true\n".getBytes(StandardCharsets.UTF_8));
        releases.put("META-INF/versions/99/maths/Rates.class", Rewriting.read(changed).get("maths/Rates.class"));
        assertEquals(ANSWER, run(releases));
        releases.put("META-INF/versions/17/maths/Rates.class", Rewriting.read(changed).get("maths/Rates.class"));
        assertTrue(assertRefused("bundle-stale", "maths.Rates.apply", () -> run(releases)).help()
                .contains("multi-release"));

        // The module opens nothing.
        build("-proc:none", "-d", changed.toString(),
                source("maths/module-info.java", "module maths { exports maths; }"));
        Configuration graph = ModuleLayer.boot().configuration()
                .resolve(ModuleFinder.of(changed), ModuleFinder.of(), Set.of("maths"));
        ClassLoader module = ModuleLayer.boot().defineModulesWithOneLoader(graph, own).findLoader("maths");
        assertRefused("bundle-stale", "maths.Rates.apply", () -> run(new InMemory(module, app, false)));
    }

    @Test
    public void aBundleWithoutDigestsIsNotChecked() throws Exception {
        buildAgainstLibrary(SIMPLE_MAIN, "-Ajtg.digests=false");
        assertEquals(ANSWER, run(out, library("x * 2", "x * 3")));
    }

    @Test
    public void theVariantsOfAKernelsGroupAreCheckedAndNoOthers() throws Exception {
        String variant = """
                package app;
                public class %s {
                    @jtg.api.annotations.GPU @jtg.api.annotations.GPUFallbackVariant(group = "%s", priority = %d)
                    public static void kernel(int[] out) { out[jtg.api.GPU.get_global_id(0)] = %s; }
                }
                """;
        Path library = library();
        Path changed = library("x * 2", "x * 3");
        Path tuned = root.resolve("tuned");
        build("--release", "17", source("app/Main.java", variant.formatted("Main", "answer", 1, "1")),
                source("app/Apart.java", variant.formatted("Apart", "apart", 1, "2")));
        build("--release", "17", "-d", tuned.toString(), "-cp", JAR + ":" + library,
                source("app/Tuned.java", variant.formatted("Tuned", "answer", 2, "maths.Rates.apply(10)")));
        assertEquals(ANSWER, run(out, tuned, library));
        assertRefused("bundle-stale", "app.Tuned are out of date: maths.Rates.apply", () -> run(out, tuned, changed));
        assertEquals(2, run(JavaToGpu::useVulkan, "app.Apart", out, tuned, changed));
        assertEquals(ANSWER,
                run(JavaToGpu::useVulkan, "moved.app.Main", library, Rewriting.jar(root.resolve("both.jar"),
                Rewriting.shade(Rewriting.read(out), "app", "moved/app")), Rewriting.jar(root.resolve("tuned.jar"),
                Rewriting.shade(Rewriting.read(tuned), "app", "moved/app"))));
    }
}
