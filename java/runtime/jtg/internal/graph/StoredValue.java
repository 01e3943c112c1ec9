package jtg.internal.graph;

import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import jtg.internal.bridge.Native;
import jtg.internal.support.Boxes;

/**
 * Finds or makes the objects that a kernel has stored in one link. See lib/import/graph/StoredValues.h.
 *
 * @param columns those of the link, by their leaves' parts
 */
record StoredValue(Graph graph, Map<String, Map.Entry<Leaf, Object>> columns) {
    private static final int UNCHANGED = 0;
    private static final int HOLDS_ALTERNATIVE = 2;

    void update() {
        Leaf leaf = columns.get("").getKey();
        IntFunction<Object> value = reference("");
        int[] states = (int[]) columns.get("").getValue();
        Node node = graph.nodes.get(leaf.node);
        Member field = node.type.isArray() ? null : leaf.memberIn(node);
        int place = 0;
        for (Object holder : node.rows) {
            for (int index = 0; index < (field == null ? ((Object[]) holder).length : 1); index++, place++) {
                if (states[place] != UNCHANGED && field == null) {
                    ((Object[]) holder)[index] = value.apply(place);
                } else if (states[place] != UNCHANGED) {
                    field.set(holder, value.apply(place));
                }
            }
        }
    }

    /** Each of these gives a function of a place. */
    private IntFunction<Object> reference(String part) {
        int[] states = (int[]) columns.get(part).getValue();
        List<Object> alternatives = columns.get(part).getKey().alternatives;
        // An alternative that the final code never stores has no columns.
        Map<Integer, IntFunction<Object>> makers = new HashMap<>();
        Function<Integer, IntFunction<Object>> make = index -> alternative(alternatives.get(index), part + ":" + index);
        return place -> states[place] < HOLDS_ALTERNATIVE ? null
                : makers.computeIfAbsent(states[place] - HOLDS_ALTERNATIVE, make).apply(place);
    }

    private IntFunction<Object> alternative(Object nodeOrClass, String part) {
        if (nodeOrClass instanceof Class<?> type && !type.isEnum()) {
            return newObject(type, part);
        }
        List<?> members = nodeOrClass instanceof Class<?> type ? List.of(type.getEnumConstants())
                : graph.nodes.get((Integer) nodeOrClass).rows;
        int[] positions = columns.containsKey(part + "#") ? (int[]) columns.get(part + "#").getValue() : null;
        return place -> members.get(positions == null ? 0 : positions[place]);
    }

    /** Its constructor has run already, on the device. */
    private IntFunction<Object> newObject(Class<?> type, String part) {
        Member[] members = ObjectClass.of(type).members();
        List<IntFunction<Object>> fields = Stream.of(members)
                .map(member -> field(member.type, part + member.key.substring(member.key.lastIndexOf('.')))).toList();
        if (ObjectClass.of(type).kind == ObjectClass.Kind.BOX) {
            return fields.get(0);
        }
        return place -> {
            Object object = Native.allocateInstance(type);
            for (int i = 0; i < members.length; i++) {
                Object value = fields.get(i).apply(place);
                boolean isNumber = members[i].type.isPrimitive();
                Native.initialize(object, members[i].field, members[i].letter(), isNumber ? null : value,
                        isNumber ? Boxes.bitsOf(value) : 0);
            }
            return object;
        };
    }

    private IntFunction<Object> field(Class<?> type, String part) {
        if (!type.isPrimitive()) {
            return reference(part);
        }
        Object column = columns.get(part).getValue();
        return column instanceof int[] numbers ? place -> Boxes.narrow(numbers[place], type)
                : column instanceof long[] numbers ? place -> numbers[place] : place -> Array.get(column, place);
    }
}
