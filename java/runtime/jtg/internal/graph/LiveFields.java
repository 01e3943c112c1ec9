package jtg.internal.graph;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import jtg.internal.Errors;

/** What a recording's launches have read of the host's objects, as far as that can change. */
public final class LiveFields {
    /** Gives a new number to some parameters. Each is a pair of a launch and a position. */
    public interface Change {
        void apply(long[] places, Object value);
    }

    private static final class Watch {
        final String label;
        final Supplier<Object> read;
        final boolean isReference;
        Object value;
        /** Null for what the code was compiled or bound for. */
        long[] places;

        Watch(String label, Supplier<Object> read, boolean isReference) {
            this.label = label;
            this.read = read;
            this.isReference = isReference;
            value = read.get();
        }

        boolean is(Object now) {
            return isReference ? now == value : Objects.equals(now, value);
        }
    }

    private final List<Watch> watches = new ArrayList<>();
    private final Map<Object, Map<String, Watch>> byHolder = new IdentityHashMap<>();

    /** Gives the positions of the parameters that come from fields which are not final. */
    public List<Integer> add(BoundGraph bound, int launch) {
        Graph graph = bound.graph;
        graph.nodes.forEach(node -> watchShape(graph, node));
        List<Integer> positions = new ArrayList<>();
        for (int position = 0; position < bound.kernel.parameterCount(); position++) {
            Leaf leaf = bound.kernel.numberAt(position);
            if (leaf == null || leaf.kind != Leaf.Kind.VALUE || leaf.name.startsWith("#")) {
                continue;
            }
            Node holder = graph.nodes.get(leaf.node);
            Watch watch = watch(holder, leaf.memberIn(holder));
            if (watch != null) {
                watch.places =
                        watch.places == null ? new long[2] : Arrays.copyOf(watch.places, watch.places.length + 2);
                watch.places[watch.places.length - 2] = launch;
                watch.places[watch.places.length - 1] = position;
                positions.add(position);
            }
        }
        return positions;
    }

    private void watchShape(Graph graph, Node node) {
        if (node.form == Node.Form.ENUM) {
            return;
        }
        if (node.form != Node.Form.SINGLE || node.type.holdsReferences()) {
            throw Errors.invocation("not-recordable", "a recorded launch cannot use the objects of "
                    + Link.spell(node.label), "pick the object outside the lambda, or put its numbers in a buffer");
        }
        node.links.stream().filter(link -> link.member != null).forEach(link -> watch(node, link.member));
        if (graph.requests.hasAny(Requests.Kind.FIX_VALUE)) {
            watches.add(new Watch("a size or a depth that the code was compiled for", () -> graph.constantsOf(node),
                    false));
        }
    }

    /** Null if the field is final. */
    private Watch watch(Node node, Member member) {
        if (member.field == null || Modifier.isFinal(member.field.getModifiers())) {
            return null;
        }
        Object holder = node.rows.get(0);
        Watch watch = byHolder.computeIfAbsent(holder, absent -> new HashMap<>()).computeIfAbsent(member.key, key -> {
            watches.add(new Watch(Link.spell(key), () -> member.get(holder), !member.type.isPrimitive()));
            return watches.get(watches.size() - 1);
        });
        requireUnchanged(watch);
        return watch;
    }

    /** A replay has one value for each field, and so could not do what the work did. */
    public void requireUnchanged() {
        watches.forEach(LiveFields::requireUnchanged);
    }

    private static void requireUnchanged(Watch watch) {
        if (!watch.is(watch.read.get())) {
            throw Errors.invocation("not-recordable", "the work of a recording has changed " + watch.label
                    + " after a launch read it", "give the launch a local variable in its place");
        }
    }

    public void refresh(Change change) {
        for (int i = 0; i < watches.size(); i++) {
            Watch watch = watches.get(i);
            Object now = watch.read.get();
            if (watch.is(now)) {
                continue;
            }
            if (watch.places == null) {
                throw Errors.invocation("recording-outdated", watch.label + " has changed since it was recorded",
                        "record again; only numbers and booleans can change between replays");
            }
            change.apply(watch.places, now);
            watch.value = now;
        }
    }
}
