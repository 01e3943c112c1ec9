package jtg.internal.graph;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jtg.runtime.GpuBuffer;

/**
 * The small graphs of one device's last calls. To check that new objects fit one of those takes a fraction of the time
 * that it takes to describe them. Its device's lock guards it, and it keeps nothing alive.
 */
public final class RecentGraphs {
    private static final int MOST_GRAPHS = 16;
    private static final int MOST_NODES = 32;

    private final String format;
    private final Duration patience;
    private final List<WeakReference<BoundGraph>> recent = new ArrayList<>();

    /**
     * @param format that of the one module to compile, or empty for the usual ones
     * @param patience for finding all the objects that the code uses; null for no limit
     */
    public RecentGraphs(String format, Duration patience) {
        this.format = format;
        this.patience = patience;
    }

    /** The result is the caller's to keep. */
    public BoundGraph bindForGood(GraphKernel kernel, Object[] arguments) {
        return Specializer.bind(kernel, arguments, format, patience);
    }

    /** The result is good until the next call. */
    public BoundGraph bind(GraphKernel kernel, Object[] arguments) {
        for (int i = recent.size() - 1; i >= 0; i--) {
            BoundGraph bound = recent.get(i).get();
            if (bound != null && bound.graph.kernel == kernel && refill(bound.graph, arguments)
                    && bound.kernel.isCurrent()) {
                return bound;
            }
        }
        BoundGraph bound = Specializer.bind(kernel, arguments, format, patience);
        if (isSimple(bound.graph)) {
            if (recent.size() == MOST_GRAPHS) {
                recent.remove(0);
            }
            recent.add(new WeakReference<>(bound));
        }
        return bound;
    }

    /** Whether classes, nulls and which references are equal are all of its shape. */
    private static boolean isSimple(Graph graph) {
        return graph.nodes.size() <= MOST_NODES && !graph.requests.hasAny(Requests.Kind.FIX_VALUE)
                && !graph.requests.hasAny(Requests.Kind.FIX_LENGTH)
                && graph.nodes.stream().allMatch(node -> node.form == Node.Form.SINGLE && !node.type.holdsReferences()
                        && node.type.kind != ObjectClass.Kind.ENUM);
    }

    /** Puts the new objects in the nodes, as far as they fit. Nodes are numbered in the order of this walk. */
    private static boolean refill(Graph graph, Object[] arguments) {
        graph.arguments = arguments;
        int filled = 1;
        for (int holder = 0; holder < graph.nodes.size(); holder++) {
            Node node = graph.nodes.get(holder);
            for (int i = 0; i < node.links.size(); i++) {
                Link link = node.links.get(i);
                Object object = link.member == null ? graph.argument(link.name) : link.member.get(node.rows.get(0));
                Node referent = link.referents.get(0);
                if (referent == null || referent.number < filled) {
                    if (object != (referent == null ? null : referent.rows.get(0))) {
                        return false;
                    }
                } else if (isAlike(object, referent.rows.get(0)) && isNew(object, referent, graph)) {
                    referent.rows.set(0, object);
                    filled++;
                } else {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isAlike(Object object, Object before) {
        return object != null && object.getClass() == before.getClass() && (!(object instanceof GpuBuffer<?> buffer)
                || buffer.arrayType() == ((GpuBuffer<?>) before).arrayType());
    }

    private static boolean isNew(Object object, Node node, Graph graph) {
        for (int earlier = 1; earlier < node.number && node.type.kind != ObjectClass.Kind.BOX; earlier++) {
            if (graph.nodes.get(earlier).rows.get(0) == object) {
                return false;
            }
        }
        return true;
    }
}
