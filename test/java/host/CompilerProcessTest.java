package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import jtg.internal.compiler.Compilation;
import jtg.internal.compiler.Compiler;
import jtg.internal.compiler.CompilerOptions;
import jtg.internal.compiler.Finding;
import org.junit.Before;
import org.junit.Test;

/** The life of the compiler's process. */
public final class CompilerProcessTest extends JavacProject {
    private static final CompilerOptions DEFAULTS = new CompilerOptions(Map.of());

    private Map<String, byte[]> files;

    @Before
    public void buildClasses() throws IOException {
        build("-proc:none", source("app/Main.java", PROGRAM), helper("return (int) Math.exp(Math.sin(1.5));"));
        files = Rewriting.read(out);
    }

    /** It calls {@code meanwhile} with the process that compiles, when that asks for the helper. */
    private Compilation compile(Compiler compiler, Consumer<ProcessHandle> meanwhile) throws IOException {
        boolean[] asked = {false};
        return compiler.compile("app.Main", DEFAULTS, name -> {
            if (name.equals("lib.Helper") && !asked[0]) {
                asked[0] = true;
                ProcessHandle.current().children().flatMap(ProcessHandle::children).forEach(meanwhile);
            }
            return files.get(name.replace('.', '/') + ".class");
        });
    }

    private Compilation compile(Consumer<ProcessHandle> meanwhile) throws IOException {
        return compile(Compiler.inJar().orElseThrow(), meanwhile);
    }

    private ProcessHandle serverOfACompilation() throws IOException {
        ProcessHandle[] server = {null};
        assertTrue(compile(worker -> server[0] = worker.parent().orElseThrow()).bundle().isPresent());
        return server[0];
    }

    /** Without a parent that waits, it may stay a zombie. */
    private static void awaitEnd(ProcessHandle process) throws InterruptedException {
        while (process.isAlive() && process.info().command().isPresent()) {
            Thread.sleep(10);
        }
    }

    @Test(timeout = 60_000)
    public void itStaysWarmAndIsReplacedOnceItHasGone() throws Exception {
        ProcessHandle server = serverOfACompilation();
        assertEquals(server, serverOfACompilation());
        server.destroyForcibly();
        server.onExit().get();
        assertNotEquals(server, serverOfACompilation());
    }

    @Test(timeout = 60_000)
    public void aCrashIsAnErrorOfOneCompilation() throws Exception {
        assertHolds(assertThrows(IOException.class, () -> compile(ProcessHandle::destroyForcibly)).getMessage(),
                "the compiler crashed on app.Main (Killed)");
        serverOfACompilation();
        assertHolds(assertThrows(IOException.class,
                () -> compile(worker -> worker.parent().orElseThrow().destroyForcibly())).getMessage(),
                "the compiler stopped while it compiled app.Main");
        serverOfACompilation();
    }

    /** Stops in the middle of a compilation. */
    public static void main(String[] arguments) throws IOException {
        Compiler.inJar().orElseThrow().compile("app.Main", DEFAULTS, name -> {
            System.out.println("waiting");
            for (;;) {
                LockSupport.park();
            }
        });
    }

    @Test(timeout = 60_000)
    public void itDiesWithItsParent() throws Exception {
        Process parent =
                new Command("java", "-cp", System.getProperty("java.class.path"), getClass().getName()).start();
        assertTrue(parent.inputReader().lines().anyMatch("waiting"::equals));
        List<ProcessHandle> compilers = parent.descendants().toList();
        assertEquals(2, compilers.size());
        parent.destroyForcibly();
        for (ProcessHandle compiler : compilers) {
            awaitEnd(compiler);
        }
    }

    @Test
    public void everyCompilerGivesTheSameBundleOnAnyThread() throws Exception {
        Callable<Compilation> own = () -> compile(worker -> {});
        Callable<Compilation> installed = () -> compile(Compiler.installed().orElseThrow(), worker -> {});
        byte[] first = own.call().bundle().orElseThrow();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Compilation> each : threads.invokeAll(List.of(own, own, own, installed))) {
            assertArrayEquals(first, each.get().bundle().orElseThrow());
        }
        threads.shutdown();
    }

    @Test
    public void aFindingHasItsRuleAndEachCall() throws Exception {
        build("-proc:none", helper("return (int) System.nanoTime();"));
        files = Rewriting.read(out);
        Finding finding = compile(worker -> {}).findings().get(0);
        assertEquals("error", finding.severity());
        assertEquals("jdk", finding.rule());
        assertEquals(List.of("Helper.java:4", "Main.java:6"), finding.places().stream().map(Object::toString).toList());
        Finding.Place forged = new Finding.Place("", "a\nb", 1);
        assertEquals("a\\x0Ab:1: \\x1B [r]",
                new Finding("error", "r", "\033", List.of(forged), List.of(), true).textWithPlace());
    }

    @Test
    public void anotherProgramIsNoCompiler() {
        assertHolds(assertThrows(IOException.class, () -> compile(Compiler.at("/bin/true"), worker -> {})).getMessage(),
                "it does not answer as jtg");
    }
}
