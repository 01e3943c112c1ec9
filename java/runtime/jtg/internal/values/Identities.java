package jtg.internal.values;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The host's objects in one launch, by the tags that stand for them. lib/import/memory/Tags.cpp has the other side. */
public final class Identities {
    /** A new object that lies in no other place. Tags below {@link #NULL} are new objects too. */
    public static final int NEW = 0;
    static final int NULL = -1;

    /** If not, every object passes for a new one. */
    private final boolean tellsApart;
    private final Map<Object, Integer> tags = new IdentityHashMap<>();
    private final List<Object> objects = new ArrayList<>();
    /** The tags of objects that the device has more than one copy of. */
    private final BitSet shared = new BitSet();
    private final BitSet updated = new BitSet();
    private final Map<Integer, Object> made = new HashMap<>();
    private boolean sawNull;

    public Identities(boolean tellsApart) {
        this.tellsApart = tellsApart;
    }

    /** Counts one copy of the object on the device, and gives its tag. */
    public int add(Object object) {
        if (object == null || !tellsApart) {
            sawNull |= object == null;
            return object == null ? NULL : NEW;
        }
        Integer known = tags.putIfAbsent(object, objects.size() + 1);
        if (known != null) {
            shared.set(known);
            return known;
        }
        objects.add(object);
        return objects.size();
    }

    /** {@link #NEW} for an object that was not added. */
    public int tagOf(Object object) {
        return object == null ? NULL : tags.getOrDefault(object, NEW);
    }

    public boolean hasNull() {
        return sawNull;
    }

    public boolean anyShared() {
        return !shared.isEmpty();
    }

    boolean isShared(int tag) {
        return tag > NEW && shared.get(tag);
    }

    /** The host's object, or the one that was made for a new object's tag; else null. */
    Object objectOf(int tag) {
        return tag > NEW ? objects.get(tag - 1) : made.get(tag);
    }

    void noteMade(int tag, Object object) {
        if (tag < NULL) {
            made.put(tag, object);
        }
    }

    /** Whether this is the first time that the host's object is asked about. */
    boolean needsUpdate(int tag) {
        boolean first = tag > NEW && !updated.get(tag);
        if (first) {
            updated.set(tag);
        }
        return first;
    }
}
