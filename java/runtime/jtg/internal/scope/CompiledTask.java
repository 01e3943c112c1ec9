package jtg.internal.scope;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import jtg.internal.bridge.Native;
import jtg.internal.bridge.NativeLibrary;
import jtg.internal.graph.BoundGraph;
import jtg.internal.graph.GraphKernel;
import jtg.internal.graph.RecentGraphs;
import jtg.internal.graph.Specialization;
import jtg.internal.support.Message;

/** A task, as in {@link Workspace}, with what the compiler has found out about it. */
public final class CompiledTask {
    private record Facts(Map<String, String> estimates, BitSet written) {}

    private static final Map<Specialization, Facts> FACTS = new WeakHashMap<>();

    final BoundGraph graph;
    private final Facts facts;

    CompiledTask(BoundGraph graph) {
        this.graph = graph;
        synchronized (FACTS) {
            facts = FACTS.computeIfAbsent(graph.kernel, CompiledTask::readFacts);
        }
    }

    /** Compiles it for the {@code cpu} back end, and opens no device. */
    public static CompiledTask of(Runnable task, Duration patience) {
        NativeLibrary.load();
        RecentGraphs graphs = new RecentGraphs("cpu", patience);
        return new CompiledTask(graphs.bindForGood(GraphKernel.ofTask(task), new Object[] {task}));
    }

    private static Facts readFacts(Specialization kernel) {
        long bundle = Native.decode(kernel.bundle);
        try {
            Message.Reader uses = new Message.Reader(Native.uses(bundle, new byte[0]));
            int parameters = uses.integer();
            BitSet written = new BitSet();
            for (int position = 0; position < parameters; position++) {
                uses.flag();
                written.set(position, uses.flag());
            }
            return new Facts(new Message.Reader(Native.analysis(bundle)).fields(), written);
        } finally {
            Native.release(bundle);
        }
    }

    /** Of one work-item, if each loop that only the data can count has a few iterations. */
    public double operations() {
        return Double.parseDouble(facts.estimates.get("operations"));
    }

    public boolean hasUncountedLoops() {
        return Boolean.parseBoolean(facts.estimates.get("uncountedLoops"));
    }

    /** Whether it calls a function whose last bit may differ from this JVM's. */
    public boolean hasInexactMath() {
        return Boolean.parseBoolean(facts.estimates.get("inexactMath"));
    }

    public int hashOfCode() {
        return Arrays.hashCode(graph.kernel.bundle);
    }

    public List<Class<?>> classes() {
        return graph.kernel.classes();
    }

    /** The arrays whose elements it may change, and whatever holds the fields that it may. */
    public List<Object> written() {
        List<Object> holders = new ArrayList<>();
        facts.written.stream().forEach(position -> holders.addAll(graph.holdersOf(position)));
        return holders;
    }
}
