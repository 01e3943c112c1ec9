package jtg.internal.graph;

import java.util.List;
import java.util.stream.IntStream;

/** One call's objects, and the kernel that was compiled for their shape. */
public final class BoundGraph {
    public final Specialization kernel;
    final Graph graph;

    BoundGraph(Specialization kernel, Graph graph) {
        this.kernel = kernel;
        this.graph = graph;
    }

    /** A box, an array of {@code element}, a buffer, or whatever is {@link Specialization#isPassedOn passed on}. */
    public Object argument(int position, Class<?> element) {
        return kernel.argumentOf(graph, position, element);
    }

    /** The arrays whose elements a parameter holds, or the objects whose fields it does. */
    public List<Object> holdersOf(int position) {
        return graph.nodes.get(kernel.leafAt(position).node).rows;
    }

    /** The arrays of numbers that are arguments as they are. */
    public List<Object> hostArrays() {
        return IntStream.range(0, kernel.parameterCount()).mapToObj(kernel::leafAt)
                .filter(leaf -> leaf.kind == Leaf.Kind.ELEMENT).map(leaf -> graph.nodes.get(leaf.node))
                .filter(node -> node.form == Node.Form.SINGLE && node.rows.get(0).getClass().isArray())
                .map(node -> node.rows.get(0)).toList();
    }

    /** The positions of the parameters that take a primitive argument. Null if the code has its value built in. */
    public int[] positionsOf(int argument) {
        String name = "#" + argument;
        return graph.requests.has(Requests.Kind.FIX_VALUE, name) ? null
                : IntStream.range(0, kernel.parameterCount()).filter(position -> {
                    Leaf leaf = kernel.numberAt(position);
                    return leaf != null && leaf.kind == Leaf.Kind.VALUE && leaf.name.equals(name);
                }).toArray();
    }

    /** Puts what the kernel has written to those arguments into the objects. */
    public void update(Object[] arguments, boolean[] isWritten) {
        kernel.update(graph, arguments, isWritten);
    }
}
