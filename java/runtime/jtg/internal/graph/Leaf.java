package jtg.internal.graph;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jtg.internal.Errors;
import jtg.internal.support.Message;

/** A column of numbers in a node. See {@code GraphLeaf}. */
final class Leaf {
    enum Kind { ARGUMENT, VALUE, LENGTH, START, WIDTH, ELEMENT, CHOICE, ROW, STORED }

    private static final Pattern ALTERNATIVE = Pattern.compile("\\[(?:(\\d+)|(.+?))]");

    final Kind kind;
    final int node;
    final String name;
    /** What the state of a stored value may stand for: each is a class, or the number of a node. */
    final List<Object> alternatives = new ArrayList<>();
    final String part;
    /** Null unless it is in a static field. */
    final Member staticField;

    Leaf(Message.Reader in, GraphClasses classes) {
        kind = in.choice(Kind.class);
        node = in.integer();
        name = in.text();
        String type = in.text();
        part = in.text();
        for (Matcher each = ALTERNATIVE.matcher(type); each.find(); ) {
            String number = each.group(1);
            alternatives.add(number != null ? Integer.valueOf(number) : classes.classNamed(each.group(2)));
        }
        staticField = node == 0 && name.contains(".") ? classes.findStatic(name).orElseThrow(() -> Errors.changed(name))
                : null;
    }

    Member memberIn(Node holder) {
        return staticField != null ? staticField : holder.type.member(name);
    }

    /** A leaf of one row, as a box. */
    Object valueIn(Graph graph) {
        Node holder = graph.nodes.get(node);
        return switch (kind) {
            case VALUE -> name.startsWith("#") ? graph.argument(name) : memberIn(holder).get(holder.rows.get(0));
            case CHOICE -> holder.link(name).choices[0];
            case ROW -> holder.link(name).rows[0];
            default -> holder.lengthOf(0);
        };
    }

    /** The host's own array or buffer where there is one, and otherwise a new array. */
    Object columnIn(Graph graph, Class<?> element) {
        Node holder = graph.nodes.get(node);
        List<Object> rows = holder.rows;
        switch (kind) {
            case CHOICE, ROW -> {
                Link link = holder.link(name);
                return Arrays.copyOf(kind == Kind.ROW ? link.rows : link.choices, link.places);
            }
            case LENGTH, START -> {
                int[] column = new int[rows.size()];
                holder.placeCount(); // which refuses too many
                for (int row = 0, start = 0; row < column.length; start += holder.lengthOf(row++)) {
                    column[row] = kind == Kind.START ? start : holder.lengthOf(row);
                }
                return column;
            }
            case ELEMENT -> {
                if (holder.form == Node.Form.SINGLE) {
                    return rows.get(0);
                }
                Object column = Array.newInstance(element, holder.placeCount());
                for (int row = 0, start = 0; row < rows.size(); start += holder.lengthOf(row++)) {
                    System.arraycopy(rows.get(row), 0, column, start, holder.lengthOf(row));
                }
                return column;
            }
            case STORED -> {
                if (name.equals(Link.ELEMENTS)) {
                    graph.refuseViewsOf(holder);
                }
                // The kernel may read the first place of an array that it has not chosen, even an empty one.
                return Array.newInstance(element, Math.max(holder.placeCount(), 1));
            }
            default -> {
                Object column = Array.newInstance(element, rows.size());
                memberIn(holder).readColumn(rows, column);
                return column;
            }
        }
    }

    /** Copies back a column of fields or elements that the kernel has written. */
    void update(Graph graph, Object column) {
        Node holder = graph.nodes.get(node);
        if (kind == Kind.VALUE) {
            memberIn(holder).writeColumn(holder.rows, column);
        } else if (kind == Kind.ELEMENT && holder.form != Node.Form.SINGLE) {
            for (int row = 0, start = 0; row < holder.rows.size(); start += holder.lengthOf(row++)) {
                System.arraycopy(column, start, holder.rows.get(row), 0, holder.lengthOf(row));
            }
        }
    }
}
