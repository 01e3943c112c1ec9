package jtg.internal.graph;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jtg.internal.Errors;
import jtg.runtime.GpuBuffer;

/**
 * Finds the objects that a kernel can reach, and sorts them into nodes. Each object gets exactly one place, so the
 * kernel sees the same aliasing as Java.
 *
 * <p>What fields lead to is a single object, whose numbers and arrays become parameters of their own. An object goes
 * into a table where there may be any number like it: among the elements of an array, further along a chain of one
 * class, or behind a field that many objects have.
 */
final class Walker {
    static final int MOST_NODES = 8192;
    static final int DEEPEST = 1024;
    /** Past so many objects behind one field, the rest share a table. */
    private static final int SINGLES_OF_FIELD = 8;
    /** A longer list in a tree's node is walked in a loop, unless it holds further nodes. */
    private static final int LONGEST_FIXED = 16;

    private record Place(Node node, int row) {}

    private final Requests requests;
    private final Node root = new Node(Node.Form.SINGLE, ObjectClass.ROOT, "", null);
    private final Map<Object, Place> places = new IdentityHashMap<>(8);
    private final Map<String, Integer> singlesByLabel = new HashMap<>();
    private final Map<List<Object>, Node> tables = new HashMap<>();
    private final Deque<Node> singlesToFollow = new ArrayDeque<>();
    private final Deque<Node> tablesToFollow = new ArrayDeque<>();
    private int nodes;
    /** From then on, which row an object gets depends on the contents of arrays. */
    private boolean hasStartedTables;

    private Walker(Requests requests) {
        this.requests = requests;
    }

    /** @param kernel tells which arguments are objects of the graph */
    static Graph walk(GraphKernel kernel, Object[] arguments, Requests requests) {
        Walker walker = new Walker(requests);
        for (int position = 0; position < arguments.length; position++) {
            if (kernel.isObject(position)) {
                String name = GraphKernel.nameOfArgument(position);
                walker.followOne(walker.root, new Link(name, name, null), arguments[position]);
            }
        }
        for (Member field : requests.statics) {
            walker.followOne(walker.root, new Link(field.key, field.key, field), field.get(null));
        }
        walker.followAll();
        walker.root.rows.add(null);
        return new Graph(kernel, arguments, requests, walker.root);
    }

    private void followAll() {
        while (!singlesToFollow.isEmpty() || !tablesToFollow.isEmpty()) {
            if (singlesToFollow.isEmpty()) {
                hasStartedTables = true;
                followRows(tablesToFollow.remove());
            } else {
                followSingle(singlesToFollow.remove());
            }
        }
    }

    /** A lambda uses all that it captures, and so does jtg's own code. */
    private boolean isFollowed(Node node, Member member) {
        return !member.type.isPrimitive() && (node.type.kind == ObjectClass.Kind.LAMBDA || node.type.isLibrary
                || requests.has(Requests.Kind.FOLLOW, member.key));
    }

    /** Gives null unless the elements are wanted. */
    private Link addElements(Node node) {
        String label = node.label + Link.ELEMENTS;
        if (!requests.has(Requests.Kind.FOLLOW, label)) {
            return null;
        }
        node.links.add(new Link(Link.ELEMENTS, label, null));
        return node.links.get(0);
    }

    private void followSingle(Node node) {
        Object object = node.rows.get(0);
        if (!node.type.holdsReferences()) {
            for (Member member : node.type.members()) {
                if (isFollowed(node, member)) {
                    followOne(node, new Link(member.key, member.key, member), member.get(object));
                }
            }
            return;
        }
        Link link = addElements(node);
        node.isFixed = link != null && isPartOfTree(node, (Object[]) object);
        if (node.isFixed) {
            link.form = Link.Form.FIXED;
            for (Object element : (Object[]) object) {
                reach(node, link, element);
            }
        } else if (link != null) {
            tablesToFollow.add(node);
        }
    }

    private boolean isSeparate(ObjectClass type) {
        return requests.has(Requests.Kind.SEPARATE, type.name);
    }

    private boolean isPartOfTree(Node array, Object[] elements) {
        if (!requests.hasAny(Requests.Kind.SEPARATE)) {
            return false;
        }
        if (isSeparate(array.parent.type) && elements.length <= LONGEST_FIXED) {
            return true;
        }
        for (Object element : elements) {
            if (element != null && isSeparate(ObjectClass.of(element.getClass()))) {
                return true;
            }
        }
        return false;
    }

    /** A row is part of the shape only if the shape decides it. An enum's ordinal is a value. */
    private void followOne(Node holder, Link link, Object object) {
        holder.links.add(link);
        link.form = Link.Form.FIXED;
        reach(holder, link, object);
        Node referent = link.referents.get(0);
        if (referent != null && referent.form != Node.Form.SINGLE
                && (hasStartedTables || referent.form == Node.Form.ENUM)) {
            link.form = Link.Form.LISTED;
        }
    }

    private void followRows(Node node) {
        if (node.form != Node.Form.SINGLE && node.followed == 0) {
            if (node.type.holdsReferences()) {
                addElements(node);
            }
            for (Member member : node.type.members()) {
                if (isFollowed(node, member)) {
                    node.links.add(new Link(member.key, member.key, member));
                }
            }
        }
        for (; node.followed < node.rows.size(); node.followed++) {
            Object holder = node.rows.get(node.followed);
            for (int i = 0; i < node.links.size(); i++) {
                Link link = node.links.get(i);
                if (link.member != null) {
                    reach(node, link, link.member.get(holder));
                } else {
                    for (Object element : (Object[]) holder) {
                        reach(node, link, element);
                    }
                }
            }
        }
    }

    /** Adds the link's next place. */
    private void reach(Node holder, Link link, Object object) {
        if (object == null) {
            link.add(null, 0);
            return;
        }
        boolean isOwnField = holder == root && link.member != null && link.member.field.isEnumConstant();
        if (object instanceof Enum<?> constant && !isOwnField) {
            link.add(table(null, Node.Form.ENUM, ObjectClass.of(constant.getDeclaringClass()), link, holder),
                    constant.ordinal());
            return;
        }
        Place place = places.get(object);
        if (place == null) {
            place = place(holder, link, object);
        }
        place.node.isSeenAsBuffer |= object instanceof GpuBuffer<?> && !holder.type.isLibrary
                && place.node.type.isArray();
        link.add(place.node, place.row);
    }

    private Place place(Node holder, Link link, Object object) {
        ObjectClass type = ObjectClass.of(object.getClass());
        Node node = type.kind == ObjectClass.Kind.BUFFER
                ? single(arrayClassOf((GpuBuffer<?>) object, link), link, holder) : nodeFor(holder, link, type);
        Place place = new Place(node, node.rows.size());
        if (node.form == Node.Form.TABLE && node.followed == node.rows.size()) {
            tablesToFollow.add(node);
        }
        node.rows.add(type.kind == ObjectClass.Kind.COLLECTION ? ((Collection<?>) object).toArray() : object);
        if (type.kind == ObjectClass.Kind.COLLECTION) {
            node.noteCollection(object.getClass());
        }
        // Whether two boxes are one object follows from their values, which must not change the shape.
        if (type.kind != ObjectClass.Kind.BOX) {
            places.put(object, place);
        }
        return place;
    }

    private static ObjectClass arrayClassOf(GpuBuffer<?> buffer, Link link) {
        if (!buffer.arrayType().getComponentType().isPrimitive()) {
            throw Errors.invocation("argument-type-mismatch", Link.spell(link.label) + " is " + buffer
                    + ", but code that uses live objects can take only buffers of primitives",
                    "use a Java array, or a buffer for each field");
        }
        return ObjectClass.of(buffer.arrayType());
    }

    private Node nodeFor(Node holder, Link link, ObjectClass type) {
        boolean isAlone = link.form == Link.Form.FIXED;
        boolean isCode = type.kind == ObjectClass.Kind.LAMBDA || type.isLibrary;
        if (isSeparate(type) || isAlone && (isCode || type.holdsReferences() && isSeparate(holder.type))) {
            return single(type, link, holder);
        }
        if (!isAlone && link.places > 0) {
            Node last = link.referents.get(link.choices[link.places - 1]);
            if (last != null && last.type == type && last.form == Node.Form.TABLE && last.parent == holder
                    && last.label.equals(link.label)) {
                return last;
            }
        }
        for (Node outer = holder; outer != null && !type.isArray(); outer = outer.parent) {
            if (outer.type == type) {
                return outer.form == Node.Form.TABLE ? outer : table(null, Node.Form.TABLE, type, link, holder);
            }
        }
        if (!isAlone) {
            return table(link, Node.Form.TABLE, type, link, holder);
        }
        // With all the leaves of a tree in one table, their code is alike.
        if (!type.isArray() && (holder.isFixed || isSeparate(holder.type))) {
            return table(null, Node.Form.TABLE, type, link, holder);
        }
        return holder.type.isLibrary || singlesByLabel.merge(link.label, 1, Integer::sum) <= SINGLES_OF_FIELD
                ? single(type, link, holder) : table(link.label, Node.Form.TABLE, type, link, holder);
    }

    /** @param sharedBy the link itself, the label of all links that share the table, or null for any link */
    private Node table(Object sharedBy, Node.Form form, ObjectClass type, Link link, Node holder) {
        return tables.computeIfAbsent(Arrays.asList(sharedBy, type), key -> create(form, type, link, holder));
    }

    private Node single(ObjectClass type, Link link, Node holder) {
        Node node = create(Node.Form.SINGLE, type, link, holder);
        if (type.kind != ObjectClass.Kind.PRIMITIVES) {
            singlesToFollow.add(node);
        }
        return node;
    }

    private Node create(Node.Form form, ObjectClass type, Link link, Node holder) {
        if (++nodes > MOST_NODES) {
            throw Errors.invocation("graph-too-large", "more than " + MOST_NODES + " objects would each need code of "
                    + "their own, such as those that " + Link.spell(link.label) + " leads to",
                    "walk them in a loop, and not by recursion");
        }
        if (holder.depth == DEEPEST) {
            throw Errors.invocation("graph-too-large", Link.spell(link.label) + " leads more than " + DEEPEST
                    + " references deep", "walk the objects in a loop, and not by recursion");
        }
        return new Node(form, type, link.label, holder);
    }
}
