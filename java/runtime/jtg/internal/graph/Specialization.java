package jtg.internal.graph;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtg.internal.support.Message;

/** A kernel that was compiled for one shape. It holds none of the objects. */
public final class Specialization {
    private record Parameter(boolean isArray, List<Leaf> leaves) {}

    public final byte[] bundle;
    /** Those that it reads ids in. */
    public final int dimensions;
    private final List<Parameter> parameters = new ArrayList<>();
    private final Class<?>[] classes;
    private final int redefinitions;

    Specialization(byte[] bundle, byte[] layout, GraphClasses finder) {
        this.bundle = bundle;
        classes = finder.checkedClasses();
        redefinitions = Internals.redefinitionsOf(classes);
        Message.Reader in = new Message.Reader(layout);
        dimensions = in.integer();
        for (int left = in.integer(); left > 0; left--) {
            Parameter parameter = new Parameter(in.flag(), new ArrayList<>());
            for (int leaves = in.integer(); leaves > 0; leaves--) {
                parameter.leaves.add(new Leaf(in, finder));
            }
            parameters.add(parameter);
        }
    }

    /** jshell redefines a class when one of its methods is entered again. */
    boolean isCurrent() {
        return Internals.redefinitionsOf(classes) == redefinitions;
    }

    /** Whether the parameter takes a local array, an image or a sampler as it was passed. */
    public boolean isPassedOn(int position) {
        return parameters.get(position).leaves.get(0).kind == Leaf.Kind.ARGUMENT;
    }

    /** The user's classes that it was compiled from. */
    public List<Class<?>> classes() {
        return List.of(classes);
    }

    Leaf leafAt(int position) {
        return parameters.get(position).leaves.get(0);
    }

    int parameterCount() {
        return parameters.size();
    }

    /** Null if the parameter is an array. */
    Leaf numberAt(int position) {
        return parameters.get(position).isArray ? null : parameters.get(position).leaves.get(0);
    }

    Object argumentOf(Graph graph, int position, Class<?> element) {
        Parameter parameter = parameters.get(position);
        Leaf first = parameter.leaves.get(0);
        if (!parameter.isArray) {
            return first.kind == Leaf.Kind.ARGUMENT ? graph.arguments[first.node] : first.valueIn(graph);
        }
        boolean holdsNumbers = parameter.leaves.size() > 1 || first.kind == Leaf.Kind.WIDTH
                || first.name.startsWith("#")
                || first.kind == Leaf.Kind.LENGTH && graph.nodes.get(first.node).form == Node.Form.SINGLE;
        if (!holdsNumbers) {
            return first.columnIn(graph, element);
        }
        Object numbers = Array.newInstance(element, parameter.leaves.size());
        for (int i = 0; i < parameter.leaves.size(); i++) {
            Array.set(numbers, i, parameter.leaves.get(i).valueIn(graph));
        }
        return numbers;
    }

    void update(Graph graph, Object[] arguments, boolean[] isWritten) {
        Map<String, Map<String, Map.Entry<Leaf, Object>>> stored = null;
        for (int position = 0; position < arguments.length; position++) {
            Leaf leaf = parameters.get(position).leaves.get(0);
            if (leaf.kind == Leaf.Kind.STORED) {
                stored = stored == null ? new HashMap<>() : stored;
                stored.computeIfAbsent(leaf.node + leaf.name, link -> new HashMap<>())
                        .put(leaf.part, Map.entry(leaf, arguments[position]));
            } else if (isWritten[position] && leaf.kind != Leaf.Kind.ARGUMENT) {
                leaf.update(graph, arguments[position]);
            }
        }
        if (stored != null) {
            stored.values().forEach(columns -> new StoredValue(graph, columns).update());
        }
    }
}
