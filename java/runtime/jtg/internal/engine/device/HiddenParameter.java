package jtg.internal.engine.device;

import java.util.List;
import jtg.internal.support.Message;
import jtg.internal.values.Layout;

/**
 * A parameter that the compiler added. See {@code jtg::HiddenParameter}.
 *
 * @param pinned the only bytes that it may have, or null
 */
record HiddenParameter(String name, boolean isValue, Layout layout, Role role, List<Integer> places,
        int subject, byte[] pinned) {
    enum Role {
        VALUES,
        ELEMENTS,
        LENGTHS,
        STARTS,
        PRESENCE,
        ORDINALS,
        IDENTITIES,
        TAGS,
        EVICTED,
        COUNTER,
    }

    static HiddenParameter read(Message.Reader in) {
        return new HiddenParameter(in.text(), in.flag(), Layout.read(in), in.choice(Role.class),
                in.list(Message.Reader::integer), in.integer(), in.flag() ? in.bytes() : null);
    }

    boolean isStatic() {
        return role.compareTo(Role.TAGS) < 0;
    }
}
