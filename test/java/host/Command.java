package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** A program of this JDK, in a process of its own, with no other program in reach. */
final class Command {
    private final ProcessBuilder builder;

    Command(String program, String... words) {
        builder = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", program).toString(),
                (program.equals("java") ? "" : "-J") + "-XX:TieredStopAtLevel=1").redirectErrorStream(true);
        builder.command().addAll(List.of(words));
        with("PATH", "");
    }

    Command with(String variable, Object value) {
        builder.environment().put(variable, value.toString());
        return this;
    }

    Command in(File folder) {
        builder.directory(folder);
        return this;
    }

    Process start() throws IOException {
        return builder.start();
    }

    /** Each of these gives what it printed. */
    String succeed() throws IOException, InterruptedException {
        return succeeded(start());
    }

    static String succeeded(Process process) throws IOException, InterruptedException {
        String printed = printedBy(process);
        assertEquals(printed, 0, process.waitFor());
        return printed;
    }

    String fail() throws IOException, InterruptedException {
        Process process = start();
        String printed = printedBy(process);
        assertNotEquals(printed, 0, process.waitFor());
        return printed;
    }

    private static String printedBy(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
