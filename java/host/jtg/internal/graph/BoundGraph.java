package jtg.internal.graph;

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

    /** Puts what the kernel has written to those arguments into the objects. */
    public void update(Object[] arguments, boolean[] isWritten) {
        kernel.update(graph, arguments, isWritten);
    }
}
