package jtg.internal.graph;

import java.lang.reflect.Array;
import java.util.Map;
import jtg.internal.Boxes;

/** Makes the objects that a kernel has stored in one link, or a part of them. See lib/import/StoredValues.h. */
final class StoredValue {
    private static final int UNCHANGED = 0;
    private static final int HOLDS_OBJECT = 2;

    private final Class<?> type;
    private final Object column;
    private final Object[] constants;
    private final Member[] members;
    private final StoredValue[] parts;

    /** @param columns those of the link, by their leaves' parts */
    private StoredValue(Map<String, Map.Entry<Leaf, Object>> columns, String part) {
        type = columns.get(part).getKey().storedClass;
        column = columns.get(part).getValue();
        constants = type == null ? null : type.getEnumConstants();
        members = type == null || constants != null ? new Member[0] : ObjectClass.of(type).members();
        parts = new StoredValue[members.length];
        for (int i = 0; i < parts.length; i++) {
            String inner = part + members[i].key.substring(members[i].key.lastIndexOf('.'));
            parts[i] = columns.containsKey(inner) ? new StoredValue(columns, inner) : null;
        }
    }

    static void update(Graph graph, Map<String, Map.Entry<Leaf, Object>> columns) {
        Leaf leaf = columns.get("").getKey();
        StoredValue value = new StoredValue(columns, "");
        int[] states = (int[]) value.column;
        Node node = graph.nodes.get(leaf.node);
        Member field = node.type.isArray() ? null : leaf.memberIn(node);
        int place = 0;
        for (Object holder : node.rows) {
            for (int index = 0; index < (field == null ? ((Object[]) holder).length : 1); index++, place++) {
                if (states[place] != UNCHANGED && field == null) {
                    ((Object[]) holder)[index] = value.at(place);
                } else if (states[place] != UNCHANGED) {
                    field.set(holder, value.at(place));
                }
            }
        }
    }

    /** An object's constructor has run already, on the device. */
    private Object at(int place) {
        if (type == null) {
            return Array.get(column, place);
        }
        int state = ((int[]) column)[place];
        if (state < HOLDS_OBJECT || constants != null) {
            return state < HOLDS_OBJECT ? null : constants[state - HOLDS_OBJECT];
        }
        if (members.length == 1 && members[0].field == null) {
            return parts[0].at(place);
        }
        Object object = Internals.allocateInstance(type);
        for (int i = 0; i < members.length; i++) {
            Object part = parts[i].at(place);
            if (members[i].type.isPrimitive()) {
                Internals.initialize(object, members[i].field, members[i].type.descriptorString().charAt(0), null,
                        Boxes.bitsOf(part));
            } else {
                Internals.initialize(object, members[i].field, 'L', part, 0);
            }
        }
        return object;
    }
}
