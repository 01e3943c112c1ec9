package jtg.internal.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a field of a node's objects, or the elements of its arrays, refer to. See {@code GraphLink}. */
final class Link {
    enum Form { FIXED, DENSE, LISTED }

    static final String ELEMENTS = "[]";

    final String name;
    /** That of the nodes which it is the first to reach. */
    final String label;
    /** Null for elements and arguments. */
    final Member member;
    Form form = Form.LISTED;
    /** Null stands for null. They are distinct unless the link is fixed. */
    final List<Node> referents = new ArrayList<>(1);
    /** For each place, a position among the referents and a row there. */
    int[] choices = new int[1];
    int[] rows = new int[1];
    int places;
    private Map<Node, Integer> positions;

    Link(String name, String label, Member member) {
        this.name = name;
        this.label = label;
        this.member = member;
    }

    /** A label as a message shows it. */
    static String spell(String label) {
        return label.startsWith("#") ? "argument " + label.substring(1)
                : label.contains(";") ? label.replaceAll("(.*);.*\\.captured(.*)", "variable $2 of a lambda of $1")
                        .replace('/', '.')
                : "'" + label.replace('/', '.') + "'";
    }

    void add(Node referent, int row) {
        if (places == rows.length) {
            choices = Arrays.copyOf(choices, 2 * places);
            rows = Arrays.copyOf(rows, 2 * places);
        }
        choices[places] = form == Form.FIXED ? append(referent) : positionOf(referent);
        rows[places++] = row;
        if (referent != null) {
            referent.references++;
        }
    }

    private int append(Node referent) {
        referents.add(referent);
        return referents.size() - 1;
    }

    private int positionOf(Node referent) {
        if (places > 0 && referents.get(choices[places - 1]) == referent) {
            return choices[places - 1];
        }
        positions = positions == null ? new HashMap<>() : positions;
        return positions.computeIfAbsent(referent, this::append);
    }

    /** Makes the shape the same however the places are ordered, and as simple as they allow. */
    void settle(Node holder) {
        if (form == Form.FIXED) {
            return;
        }
        if (referents.size() > 1) {
            sortReferents();
        }
        if (places == 0 || holder.form == Node.Form.SINGLE && !holder.type.isArray()) {
            return;
        }
        boolean ownsObjects = ownsItsObjects();
        if (holder.hasGaps) {
            leaveGapsOf(holder);
        }
        if (ownsObjects || !holder.hasGaps && referents.size() == 1 && isTable(referents.get(0)) && isInOrder()) {
            form = Form.DENSE;
        }
        if (ownsObjects && (holder.hasGaps || referents.size() > 1)) {
            moveRowsToPlaces(holder);
        }
    }

    private static boolean isTable(Node node) {
        return node != null && (node.form == Node.Form.TABLE || node.form == Node.Form.RECTANGLE);
    }

    private boolean isInOrder() {
        return IntStream.range(0, places).allMatch(place -> rows[place] == place);
    }

    /** Whether it leads only to objects in tables, each of which one of its places alone refers to. */
    private boolean ownsItsObjects() {
        int[] counts = new int[referents.size()];
        for (int place = 0; place < places; place++) {
            counts[choices[place]]++;
        }
        return IntStream.range(0, counts.length).allMatch(i -> {
            Node node = referents.get(i);
            return node == null || isTable(node) && !node.type.isArray() && node.references == counts[i]
                    && node.rows.size() == counts[i];
        });
    }

    /** Gives it a place for each of the holder's rows, which may be gaps. */
    private void leaveGapsOf(Node holder) {
        int[] packedChoices = choices;
        int[] packedRows = rows;
        places = holder.rows.size();
        choices = new int[places];
        rows = new int[places];
        for (int place = 0, next = 0; place < places; place++) {
            if (holder.rows.get(place) != null) {
                choices[place] = packedChoices[next];
                rows[place] = packedRows[next++];
            }
        }
    }

    /** With a row for each place in every table, the compiler can tell that two indices never lead to one object. */
    private void moveRowsToPlaces(Node holder) {
        Object[][] tables = new Object[referents.size()][];
        Arrays.setAll(tables, i -> referents.get(i) == null ? null : new Object[places]);
        for (int place = 0; place < places; place++) {
            Node table = referents.get(choices[place]);
            if (table != null && (!holder.hasGaps || holder.rows.get(place) != null)) {
                tables[choices[place]][place] = table.rows.get(rows[place]);
            }
        }
        for (int i = 0; i < tables.length; i++) {
            if (tables[i] != null) {
                referents.get(i).rows = Arrays.asList(tables[i]);
                referents.get(i).hasGaps = true;
            }
        }
    }

    private void sortReferents() {
        List<Node> before = new ArrayList<>(referents);
        referents.sort(Comparator.nullsFirst(Comparator.<Node, String>comparing(node -> node.type.name)
                .thenComparing(node -> node.label).thenComparing(node -> node.form)));
        for (int position = 0; position < referents.size(); position++) {
            positions.put(referents.get(position), position);
        }
        int[] moved = before.stream().mapToInt(positions::get).toArray();
        for (int place = 0; place < places; place++) {
            choices[place] = moved[choices[place]];
        }
    }
}
