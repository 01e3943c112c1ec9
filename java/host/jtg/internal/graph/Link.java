package jtg.internal.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
                : "'" + label.replaceAll(";.*\\.captured", "'s lambda, captured variable ").replace('/', '.') + "'";
    }

    void add(Node referent, int row) {
        if (places == rows.length) {
            choices = Arrays.copyOf(choices, 2 * places);
            rows = Arrays.copyOf(rows, 2 * places);
        }
        choices[places] = form == Form.FIXED ? append(referent) : positionOf(referent);
        rows[places++] = row;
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
    void settle(boolean hasManyPlaces) {
        if (form == Form.FIXED) {
            return;
        }
        if (referents.size() > 1) {
            sortReferents();
        } else if (hasManyPlaces && places > 0 && referents.get(0) != null
                && (referents.get(0).form == Node.Form.TABLE || referents.get(0).form == Node.Form.RECTANGLE)) {
            int place = 0;
            while (place < places && rows[place] == place) {
                place++;
            }
            form = place == places ? Form.DENSE : Form.LISTED;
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
