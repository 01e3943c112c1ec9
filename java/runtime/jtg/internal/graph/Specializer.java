package jtg.internal.graph;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import jtg.internal.Errors;
import jtg.internal.compiler.Compilation;
import jtg.internal.compiler.Compiler;
import jtg.internal.compiler.Finding;
import jtg.internal.compiler.GraphCompilation;
import jtg.internal.support.Log;
import jtg.internal.support.Message;

/** Finds the kernel for a call's objects: in memory, in the user's cache, or by compiling it. */
final class Specializer {
    /** So many compilations of one call are a sign that its shapes never repeat. */
    private static final int SUSPICIOUS = 32;

    private final Shape first;
    private final ShapeCache.Entry known;
    private final Compiler compiler;

    private Specializer(Shape first, ShapeCache.Entry known) throws IOException {
        this.first = first;
        this.known = known;
        compiler = Compiler.atRunTime().orElseThrow(() -> Errors.bundle("compiler-failed",
                "code that uses live objects is compiled when it runs, and this program has no compiler",
                "run it on x86-64 Linux with jtg.jar, in place of jtg-runtime.jar"));
    }

    /** @param patience after so long it gives up, rather than follow further fields; null for no limit */
    static BoundGraph bind(GraphKernel kernel, Object[] arguments, String format, Duration patience) {
        Graph graph = Walker.walk(kernel, arguments, Requests.NONE);
        Shape first = graph.shape(format);
        ShapeCache.Entry known = ShapeCache.entryOf(first);
        Requests requests = known.requests;
        ShapeCache.Entry entry = known;
        if (requests != null && requests != Requests.NONE) {
            graph = Walker.walk(kernel, arguments, requests);
            entry = ShapeCache.entryOf(graph.shape(format));
        }
        Specialization compiled = entry.kernel;
        if (compiled != null && compiled.isCurrent()) {
            return new BoundGraph(compiled, graph);
        }
        synchronized (known) {
            try {
                return new Specializer(first, known).findOrCompile(kernel, arguments, patience);
            } catch (IOException failure) {
                throw Errors.bundle("compiler-failed", failure.getMessage(), "");
            }
        }
    }

    private BoundGraph findOrCompile(GraphKernel kernel, Object[] arguments, Duration patience) throws IOException {
        long start = System.nanoTime();
        GraphClasses firstClasses = new GraphClasses(first);
        ShapeFile requestsFile = new ShapeFile(first, compiler.identity(), firstClasses, ".requests");
        if (known.requests == null) {
            known.requests = requestsFile.read()
                    .map(in -> Requests.NONE.with(new Message.Reader(in.bytes()), firstClasses)).orElse(Requests.NONE);
        }
        Requests before = known.requests;
        while (true) {
            Graph graph = Walker.walk(kernel, arguments, known.requests);
            Shape shape = graph.shape(first.format);
            ShapeCache.Entry entry = ShapeCache.entryOf(shape);
            GraphClasses classes = new GraphClasses(shape);
            Specialization compiled = entry.kernel;
            if (compiled == null || !compiled.isCurrent()) {
                compiled = readOrCompile(shape, entry, classes);
            }
            if (compiled != null) {
                entry.kernel = compiled;
                if (known.requests != before) {
                    classes.digests().keySet().forEach(firstClasses::apply);
                    requestsFile.write(known.requests.toBytes());
                }
                return new BoundGraph(compiled, graph);
            }
            if (patience != null && System.nanoTime() - start > patience.toNanos()) {
                throw Errors.bundle("compiler-failed", "its objects lead to more code than the compiler could read in "
                        + patience.toSeconds() + " seconds", "");
            }
        }
    }

    /** Gives null after adding to the requests. */
    private Specialization readOrCompile(Shape shape, ShapeCache.Entry entry, GraphClasses classes) throws IOException {
        if (entry.refusal != null && Internals.redefinitionsOf(entry.refusedClasses) == entry.redefinitions) {
            throw refused(entry.refusal);
        }
        ShapeFile file = new ShapeFile(shape, compiler.identity(), classes, ".kernel");
        Optional<Message.Reader> cached = file.read();
        if (cached.isPresent()) {
            Specialization compiled = new Specialization(cached.get().bytes(), cached.get().bytes(), classes);
            warn(cached.get().text());
            return compiled;
        }

        GraphCompilation answer = compiler.compile(shape.owner.getName(), shape.toBytes(), shape.format, classes);
        Requests more = known.requests.with(new Message.Reader(answer.requests()), classes);
        if (more != known.requests) {
            known.requests = more;
            return null;
        }
        Compilation compilation = answer.compilation();
        if (compilation.bundle().isEmpty()) {
            entry.refusedClasses = classes.checkedClasses();
            entry.redefinitions = Internals.redefinitionsOf(entry.refusedClasses);
            entry.refusal = compilation.shown("error");
            throw refused(entry.refusal);
        }
        // The remedy for scattered accesses is in terms of ids, which a stream does not have.
        String warnings = String.join("\n", compilation.findings().stream()
                .filter(found -> found.isShown() && found.severity().equals("warning"))
                .filter(found -> !found.rule().equals("uncoalesced-access")).map(Finding::textWithPlace).toList());
        warn(warnings);
        countCompilation(shape);
        Specialization compiled = new Specialization(compilation.bundle().get(), answer.layout(), classes);
        file.write(compiled.bundle, answer.layout(), warnings.getBytes(StandardCharsets.UTF_8));
        return compiled;
    }

    private static void warn(String warnings) {
        if (!warnings.isEmpty()) {
            Log.at(Level.WARNING, warnings);
        }
    }

    private void countCompilation(Shape shape) {
        if (++known.compilations == SUSPICIOUS) {
            String code = String.join(", ", shape.classes().stream().filter(type -> !ObjectClass.isOfJdk(type))
                    .map(Class::getName).filter(name -> !name.startsWith("jtg.")).toList());
            Log.at(Level.WARNING, "one call has been compiled for " + SUSPICIOUS + " shapes of the objects of " + code
                    + "; a new shape costs a compilation, so keep classes, links and nulls the same where you can");
        }
    }

    private static RuntimeException refused(String findings) {
        return Errors.bundle("kernel-refused", "jtg cannot run this code on a device:\n" + findings, "");
    }
}
