package host;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;

/** Streams with only the jar on the class path. */
public final class PlainLaunchersTest extends JavacProject {
    private String program(String body) throws IOException {
        return source("Main.java", "import jtg.api.*;\npublic class Main {\n"
                + "static int twice(int v) { return 2 * v; }\n"
                + "public static void main(String[] arguments) {\n" + body + "\n}}\n");
    }

    @Test
    public void theSourceLauncherRunsAStreamOnADevice() throws Exception {
        Path journal = root.resolve("journal");
        assertEquals("90\n", new Command("java", NATIVE_ACCESS, "-cp", JAR,
                program("System.out.println(GpuStream.range(0, 10).map(Main::twice).sum());"))
                .with("JTG_JOURNAL", journal).succeed());
        assertHolds(Files.readString(journal), "\"INVOKE\"");
    }

    @Test
    public void jshellFollowsWhatIsEnteredAgain() throws Exception {
        String lines = source("lines", """
                import jtg.api.*
                int gain = 2
                int f(int v) { return gain * v; }
                int total() { return GpuStream.range(0, 10).map(i -> f(i)).sum(); }
                System.out.println("first " + total())
                gain = 3
                System.out.println("second " + total())
                int f(int v) { return gain + v; }
                System.out.println("third " + total())
                /exit
                """);
        String said = new Command("jshell", "--class-path", JAR, "-J-Djava.util.prefs.userRoot=" + root, lines)
                .succeed();
        assertHolds(said, "first 90\nsecond 135\nthird 75\n");
    }

    @Test
    public void onlyAPlatformWithoutACompilerUsesTheJvmAndSaysSoOnce() throws Exception {
        String main = program("for (int k = 0; k < 2; k++) System.out.println(GpuStream.of(3, 1, 2).sorted().sum());");
        String said = new Command("java", "-Dos.arch=other", "-cp", JAR, main).succeed();
        assertEquals(said, 2, said.split("streams run on the JVM").length);
        assertHolds(said, "6\n6\n");
        assertHolds(new Command("java", "-cp", RUNTIME_JAR, main).fail(), "this program has no compiler");
    }
}
