package jtg.internal.graph;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jtg.internal.Errors;
import jtg.runtime.GpuBuffer;

/** One object, or a table of objects of one class. See {@code GraphNode}. */
final class Node {
    enum Form { SINGLE, TABLE, RECTANGLE, ENUM }

    final ObjectClass type;
    final String label;
    /** The node whose link first reached it. */
    final Node parent;
    final int depth;
    Form form;
    /** Objects, arrays, a buffer, or the elements of collections as arrays. */
    List<Object> rows = new ArrayList<>(1);
    /** Whether some rows may be null, so that the others have the numbers of the places that refer to them. */
    boolean hasGaps;
    /** How many places refer to its rows. */
    int references;
    final List<Link> links = new ArrayList<>();
    /** The first element of each of its collections that may be a view of an array. */
    List<Object> firstsOfViews = List.of();
    /** How many of the rows have had their links followed. */
    int followed;
    /** Whether the user's code sees it as a buffer, and not only jtg's as an array. */
    boolean isSeenAsBuffer;
    /** Whether its elements are described one by one. */
    boolean isFixed;
    int number = -1;

    Node(Form form, ObjectClass type, String label, Node parent) {
        this.form = form;
        this.type = type;
        this.label = label;
        this.parent = parent;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    /** Takes the class of the last row. The JDK's public and unmodifiable collections hold their own elements. */
    void noteCollection(Class<?> collection) {
        if (!Modifier.isPublic(collection.getModifiers()) && lengthOf(rows.size() - 1) > 0
                && !collection.getName().startsWith("java.util.ImmutableCollections")) {
            firstsOfViews = firstsOfViews.isEmpty() ? new ArrayList<>() : firstsOfViews;
            firstsOfViews.add(Array.get(rows.get(rows.size() - 1), 0));
        }
    }

    int lengthOf(int row) {
        return rows.get(row) instanceof GpuBuffer<?> buffer ? buffer.length() : Array.getLength(rows.get(row));
    }

    boolean hasEqualLengths() {
        for (int row = 1; row < rows.size(); row++) {
            if (lengthOf(row) != lengthOf(0)) {
                return false;
            }
        }
        return true;
    }

    /** Its objects, or the elements of all its arrays. */
    int placeCount() {
        if (!type.isArray()) {
            return rows.size();
        }
        long count = 0;
        for (int row = 0; row < rows.size(); row++) {
            count += lengthOf(row);
        }
        if (count > Integer.MAX_VALUE - Long.BYTES) {
            throw Errors.invocation("array-too-long", "the arrays of " + Link.spell(label) + " have " + count
                    + " elements in all, which one array cannot hold", "");
        }
        return (int) count;
    }

    Link link(String name) {
        for (Link link : links) {
            if (link.name.equals(name)) {
                return link;
            }
        }
        throw Errors.changed(name);
    }
}
