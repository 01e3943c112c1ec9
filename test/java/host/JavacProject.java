package host;

import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import org.junit.Before;
import org.junit.Rule;
import org.junit.rules.TemporaryFolder;

/** A project in a new folder, which a test builds with javac and then runs. */
public abstract class JavacProject {
    static final String JAR = jarOf(JavaToGpu.class);
    static final String RUNTIME_JAR = Path.of(JAR).resolveSibling("jtg-runtime.jar").toString();
    /** Without it, a newer JDK prints a warning. */
    static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
    /** Its argument is {@code cpu}, {@code jvm} or {@code fallback}. */
    static final String PROGRAM = """
            package app;
            import jtg.api.*;
            public class Main {
                @jtg.api.annotations.GPU
                public static void kernel(int[] out) {
                    out[GPU.get_global_id(0)] = lib.Helper.value();
                }
                public static void main(String[] arguments) {
                    int[] out = new int[2];
                    try (GpuScope scope = arguments[0].equals("cpu") ? JavaToGpu.useCpu()
                            : arguments[0].equals("jvm") ? JavaToGpu.useJvm() : JavaToGpu.useStandardBackendAndDevice(
                                    jtg.runtime.GpuRuntimeCompileOptions.defaults().withJvmFallback())) {
                        kernel(out);
                        System.out.println("answer " + out[1] + " on "
                                + (scope.device().isEmpty() ? "the JVM" : "a device"));
                    }
                }
            }
            """;

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    Path root;
    Path out;
    Path bundle;
    String messages;

    static String jarOf(Class<?> type) {
        return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString())).toString();
    }

    @Before
    public void makeFolders() throws IOException {
        root = folder.newFolder("a project").toPath();
        out = Files.createDirectory(root.resolve("out"));
        bundle = out.resolve("META-INF/jtg/app.Main.jtgb");
    }

    String source(String path, String text) throws IOException {
        Path file = root.resolve("src").resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toString();
    }

    String helper(String body) throws IOException {
        return source("lib/Helper.java",
                "package lib;\npublic class Helper {\n  public static int value() {\n    " + body + "\n  }\n}\n");
    }

    boolean javacAlone(String... words) {
        List<String> all = new ArrayList<>(List.of("-processorpath", JAR, "-encoding", "UTF-8", "-Xlint:all"));
        all.addAll(List.of(words));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, said, said, all.toArray(String[]::new));
        messages = said.toString(StandardCharsets.UTF_8);
        return status == 0;
    }

    /** A later option replaces these. */
    boolean javac(String... words) {
        List<String> all = new ArrayList<>(List.of("-d", out.toString(), "-cp", JAR + ":" + out));
        all.addAll(List.of(words));
        return javacAlone(all.toArray(String[]::new));
    }

    void build(String... words) {
        assertBuilt(javac(words));
    }

    void assertBuilt(boolean succeeded) {
        assertTrue(messages, succeeded);
    }

    void assertSaid(String text) {
        assertHolds(messages, text);
    }

    static void assertHolds(String whole, String part) {
        assertTrue(whole, whole.contains(part));
    }

    int run(Supplier<GpuScope> scopes, String className, Path... classPath) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path entry : classPath) {
            urls.add(entry.toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new))) {
            return run(scopes, className, loader);
        }
    }

    static int run(Supplier<GpuScope> scopes, String className, ClassLoader loader) throws Exception {
        try (GpuScope scope = scopes.get()) {
            int[] result = {-1};
            loader.loadClass(className).getMethod("kernel", int[].class).invoke(null, result);
            scope.finish();
            return result[0];
        }
    }
}
