package llm;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What {@code llm.Main} did on the CPU, in a process of its own. */
record Outcome(int status, byte[] output, String errors) {
    static Outcome ofMain(Path scratch, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path"),
                "llm.Main"));
        command.addAll(List.of(arguments));
        Path output = scratch.resolve("output");
        Path errors = scratch.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("JTG_BACKEND", "cpu");
        // The launcher would announce these among the errors.
        builder.environment().keySet().removeAll(List.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.redirectOutput(output.toFile()).redirectError(errors.toFile()).start();
        try {
            assertTrue("llm.Main did not end", process.waitFor(10, TimeUnit.MINUTES));
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), Files.readAllBytes(output), Files.readString(errors));
    }

    String text() {
        return new String(output, StandardCharsets.UTF_8);
    }
}
