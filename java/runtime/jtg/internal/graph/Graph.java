package jtg.internal.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jtg.internal.Errors;
import jtg.internal.support.Boxes;
import jtg.internal.support.Loaders;

/** The nodes of one call, numbered so that calls of the same shape agree. */
final class Graph {
    final GraphKernel kernel;
    Object[] arguments;
    final List<Node> nodes = new ArrayList<>();
    final Requests requests;

    Graph(GraphKernel kernel, Object[] arguments, Requests requests, Node root) {
        this.kernel = kernel;
        this.arguments = arguments;
        this.requests = requests;
        number(root);
        for (int next = 0; next < nodes.size(); next++) {
            Node node = nodes.get(next);
            for (Link link : node.links) {
                link.settle(node);
                link.referents.forEach(this::number);
            }
        }
    }

    private void number(Node node) {
        if (node != null && node.number < 0) {
            node.number = nodes.size();
            nodes.add(node);
            if (node.form == Node.Form.TABLE && node.type.isArray() && node.hasEqualLengths()) {
                node.form = Node.Form.RECTANGLE;
            }
        }
    }

    /** The format is that of the module to compile. */
    Shape shape(String format) {
        List<Object> words = new ArrayList<>(16 * nodes.size());
        words.add(kernel.name);
        words.add(kernel.descriptor);
        words.add(nodes.size());
        ObjectClass anchor = ObjectClass.of(kernel.owner);
        for (Node node : nodes) {
            describe(node, words);
            if (!node.type.outlastsJtg && (anchor.outlastsJtg || Loaders.outlasts(anchor.type, node.type.type))
                    && anchor.type.getClassLoader() != node.type.type.getClassLoader()) {
                anchor = node.type;
            }
        }
        return new Shape(kernel.owner, format, words, anchor);
    }

    private void describe(Node node, List<Object> words) {
        words.add(node.form.ordinal());
        words.add(node.type);
        words.add(node.label);
        words.add(node.isSeenAsBuffer ? ObjectClass.BUFFER_VIEW : node.type.view);
        boolean hasFixedLength = node.isFixed || node.type.isArray() && node.form != Node.Form.TABLE
                && requests.has(Requests.Kind.FIX_LENGTH, node.label);
        words.add(hasFixedLength ? node.lengthOf(0) : -1);
        words.add(node.links.size());
        for (Link link : node.links) {
            words.add(link.name);
            words.add(link.form.ordinal());
            words.add(link.referents.size());
            for (int i = 0; i < link.referents.size(); i++) {
                words.add(link.referents.get(i) == null ? -1 : link.referents.get(i).number);
                words.add(link.form == Link.Form.FIXED ? link.rows[i] : 0);
            }
        }
        List<Object> constants = node.form == Node.Form.SINGLE ? constantsOf(node) : List.of();
        words.add(constants.size() / 2);
        words.addAll(constants);
    }

    /** Each name is followed by its value. */
    List<Object> constantsOf(Node node) {
        if (node.type.kind != ObjectClass.Kind.ENUM && !requests.hasAny(Requests.Kind.FIX_VALUE)) {
            return List.of();
        }
        List<Object> constants = new ArrayList<>();
        if (node.rows.get(0) instanceof Enum<?> constant) {
            constants.addAll(List.of("java/lang/Enum.ordinal", constant.ordinal()));
        }
        for (String key : requests.all(Requests.Kind.FIX_VALUE)) {
            Object value = null;
            if (node.number == 0) {
                value = key.startsWith("#") ? argument(key) : requests.valueOfStatic(key);
            }
            for (Member member : node.type.members()) {
                value = member.key.equals(key) ? member.get(node.rows.get(0)) : value;
            }
            if (value != null) {
                constants.addAll(List.of(key, (int) Boxes.bitsOf(value)));
            }
        }
        return constants;
    }

    /** A collection is copied, and so would not show what the kernel stores in an array behind it. */
    void refuseViewsOf(Node arrays) {
        for (Node view : nodes) {
            Set<Object> firsts = Collections.newSetFromMap(new IdentityHashMap<>());
            firsts.addAll(view.firstsOfViews);
            if (!firsts.isEmpty()
                    && arrays.rows.stream().flatMap(array -> Stream.of((Object[]) array)).anyMatch(firsts::contains)) {
                throw Errors.invocation("argument-overlaps", "the code stores to " + Link.spell(arrays.label) + ", and "
                        + Link.spell(view.label) + " may be a view of that array",
                        "read the array itself, or a copy of the collection");
            }
        }
    }

    Object argument(String name) {
        return arguments[Integer.parseInt(name, 1, name.length(), 10)];
    }
}
