package jtg.internal;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.scope.Fixture;
import jtg.internal.support.Message;
import jtg.runtime.GpuRuntimeException;

/** Runs fixtures on the JVM for {@code jtg test --record}. tools/jtg/Record.cpp is the other side. */
final class Recorder {
    private Recorder() {}

    /** The argument is a folder that holds the request, and gets the answer. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Message.Reader in = new Message.Reader(Files.readAllBytes(folder.resolve("request")));
        Path input = Path.of(in.text()).toAbsolutePath().normalize();
        List<String> classPath = Stream.of(in.text().split(":")).filter(entry -> !entry.isEmpty()).toList();
        Path classes = input.toString().endsWith(".java") && !Files.isDirectory(input)
                ? compile(input, classPath, folder.resolve("classes")) : input;
        Message.Writer out = new Message.Writer();
        try {
            for (long left = in.number(); left > 0; left--) {
                String kernel = in.text();
                // Each test gets classes of its own, and so the static tables that the compiler saw.
                try (URLClassLoader loader = loaderOf(rootOf(classes, kernel), classPath)) {
                    Fixture fixture = new Fixture(KernelMethod.qualified(kernel, loader), in);
                    fixture.runOnJvm();
                    fixture.writeValues(out.text(""));
                }
            }
        } catch (GpuRuntimeException failure) {
            out.text(failure.summary() + placeOf(failure.getCause()));
        } catch (LinkageError | IllegalArgumentException failure) {
            out.text(failure.toString());
        }
        Files.write(folder.resolve("answer"), out.toBytes());
    }

    private static Path compile(Path source, List<String> classPath, Path classes) throws IOException {
        String text = Files.readString(source).replaceFirst("^\uFEFF", "");
        JavaFileObject unit = new SimpleJavaFileObject(source.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        List<String> entries = new ArrayList<>(List.of(System.getProperty("java.class.path")));
        entries.addAll(classPath);
        List<String> flags = List.of("-g", "-parameters", "-proc:none", "-nowarn", "-encoding", "UTF-8",
                "-d", classes.toString(), "-cp", String.join(File.pathSeparator, entries));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null || !javac.getTask(null, null, null, flags, null, List.of(unit)).call()) {
            System.err.println("jtg: error: the java on PATH cannot compile " + source + "; it must be a JDK's");
            System.exit(1);
        }
        return classes;
    }

    /** For a class file, the folder that its package starts in. */
    private static Path rootOf(Path input, String kernel) {
        if (!input.toString().endsWith(".class") || Files.isDirectory(input)) {
            return input;
        }
        long packages = kernel.replaceFirst("\\(.*", "").chars().filter(letter -> letter == '.').count() - 1;
        return input.resolveSibling("../".repeat((int) packages)).normalize();
    }

    private static URLClassLoader loaderOf(Path root, List<String> classPath) throws IOException {
        List<URL> places = new ArrayList<>(List.of(root.toUri().toURL()));
        for (String entry : classPath) {
            places.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(places.toArray(URL[]::new));
    }

    private static String placeOf(Throwable cause) {
        return cause == null || cause.getStackTrace().length == 0 ? "" : ", at " + cause.getStackTrace()[0];
    }
}
