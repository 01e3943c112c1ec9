package jtg.internal.engine.device;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.values.Element;
import jtg.internal.values.Identities;
import jtg.internal.values.TaggedArray;

/**
 * Fills the hidden parameters that say which of the host's objects lie in a launch's arguments, and brings those
 * objects up to date after it. Its engine's lock guards it.
 */
final class ObjectArguments {
    /** An argument that is, or holds, Java objects. One of the evicted has no Java array. */
    private static final class Tracked {
        TaggedArray objects;
        Object[] array;
        int position;
        boolean comesBack;
        long address;
        long tagAddress;
    }

    private final Element ints = Element.of(int.class);
    private final KernelMethod kernel;
    private final StagedParameter[] staged;
    private final List<HiddenParameter> hidden;
    private final Block[] blocks;
    /** For the tags of a value, which a launch that is only queued must be able to take. */
    private final Mirror[] mirrors;
    /** Those of the launch that is under way: Java arrays first, and then the evicted. */
    private final List<Tracked> tracked = new ArrayList<>();
    private Identities identities;

    ObjectArguments(DeviceEngine engine, KernelMethod kernel, StagedParameter[] staged, List<HiddenParameter> hidden) {
        this.kernel = kernel;
        this.staged = staged;
        this.hidden = hidden;
        blocks = hidden.stream().map(each -> new Block(engine)).toArray(Block[]::new);
        mirrors = hidden.stream().map(each -> new Mirror(engine)).toArray(Mirror[]::new);
    }

    int tagOf(Object object) {
        return tracked.isEmpty() ? Identities.NEW : identities.tagOf(object);
    }

    /** The statics are all that the kernel reads through static fields. */
    void bind(LaunchWords words, Object[] arguments, Object[] statics) {
        forget();
        Tracked[] bySubject = track(arguments, statics);
        for (int i = 0; i < hidden.size(); i++) {
            HiddenParameter parameter = hidden.get(i);
            int position = staged.length + i;
            int subject = parameter.subject();
            if (parameter.isStatic()) {
                continue;
            }
            words.hostArray(position, 0, 0, true);
            Tracked of = bySubject == null ? null : bySubject[subject];
            if (parameter.role() == HiddenParameter.Role.COUNTER) {
                if (!tracked.isEmpty()) {
                    words.hostArray(position, upload(i, new int[1]), 1, true);
                }
            } else if (subject < staged.length && staged[subject].isLocal) {
                long count = (long) Array.getLength(arguments[subject]) * staged[subject].element.codec.tagCount();
                words.localArray(position, tracked.isEmpty() ? 0 : count);
            } else if (of != null && parameter.role() == HiddenParameter.Role.EVICTED) {
                bySubject[position] = makeRoomForEvicted(i, of);
                words.hostArray(position, bySubject[position].address, of.array.length, true);
            } else if (of != null && !tracked.contains(of)) {
                words.buffer(position, mirrors[i].update(of.objects.tags), ints);
            } else if (of != null) {
                of.tagAddress = of.tagAddress != 0 ? of.tagAddress : upload(i, of.objects.tags);
                words.hostArray(position, of.tagAddress, of.objects.tags.length, true);
            }
        }
    }

    /** Gives null if the kernel needs no tags, so that its fast entry points can run. */
    private Tracked[] track(Object[] arguments, Object[] statics) {
        boolean anyObjects = false;
        boolean anyComesBack = false;
        boolean anyArrayField = false;
        for (int i = 0; i < staged.length; i++) {
            if (arguments[i] instanceof Object[] && staged[i].copiesIn || staged[i].isObject) {
                anyObjects = true;
                anyComesBack |= staged[i].copiesOut;
                anyArrayField |= staged[i].element.codec.hasArray();
            }
        }
        if (!anyObjects) {
            return null;
        }
        identities = new Identities(anyComesBack || anyArrayField);
        Tracked[] bySubject = new Tracked[staged.length + hidden.size()];
        Map<Object, Tracked> byArray = new IdentityHashMap<>();
        for (int i = 0; i < staged.length; i++) {
            if (staged[i].isObject) {
                bySubject[i] = describe(i, new Object[] {arguments[i]});
            } else if (arguments[i] instanceof Object[] array && staged[i].copiesIn) {
                byArray.put(array, describe(i, array));
                tracked.add(byArray.get(array));
            }
            bySubject[i] = byArray.getOrDefault(arguments[i], bySubject[i]);
        }
        noteOtherCopies(arguments, statics);
        if (!anyComesBack && !identities.hasNull()) {
            forget();
            return null;
        }
        return bySubject;
    }

    private Tracked describe(int position, Object[] array) {
        Tracked described = new Tracked();
        described.objects = new TaggedArray(staged[position].element, array, identities);
        described.array = array;
        described.position = position;
        described.comesBack = staged[position].copiesOut;
        described.address = staged[position].address;
        return described;
    }

    /** An object's array may be an argument too, and a static field may reach any of the objects. */
    private void noteOtherCopies(Object[] arguments, Object[] statics) {
        for (int i = 0; i < staged.length; i++) {
            if (staged[i].copiesIn && identities.tagOf(arguments[i]) != Identities.NEW) {
                if (staged[i].copiesOut) {
                    throw kernel.refuse(i, "argument-overlaps",
                            "is written, but its array is also a field of an object in another argument", "pass a copy");
                }
                identities.add(arguments[i]);
            }
        }
        for (Object value : statics) {
            if (value != null) {
                identities.add(value);
            }
        }
    }

    private Tracked makeRoomForEvicted(int slot, Tracked from) {
        Element element = staged[from.position].element;
        Tracked evicted = new Tracked();
        evicted.objects = new TaggedArray(element, from.array.length, identities);
        evicted.position = from.position;
        evicted.comesBack = true;
        evicted.address = blocks[slot].reserve((long) from.array.length * element.size);
        tracked.add(evicted);
        return evicted;
    }

    private long upload(int slot, int[] values) {
        long address = blocks[slot].reserve((long) values.length * Integer.BYTES);
        ints.toNative(values, 0, values.length, address);
        return address;
    }

    /** Whether {@link #readBack} takes care of this Java array. */
    boolean tracks(Object array) {
        return tracked.stream().anyMatch(each -> each.array == array && each.tagAddress != 0);
    }

    /** Changes nothing if it throws. */
    void readBack() {
        if (tracked.isEmpty()) {
            return; // without making garbage
        }
        tracked.removeIf(each -> !each.comesBack || each.tagAddress == 0);
        for (Tracked each : tracked) {
            ints.fromNative(each.objects.tags, 0, each.objects.tags.length, each.tagAddress);
            Object shared = identities.anyShared() ? each.objects.findSharedChange(each.address) : null;
            if (shared != null) {
                throw kernel.refuse(each.position, "argument-overlaps", "holds a " + shared.getClass().getTypeName()
                        + " that the kernel changes, and that it is also given in another place",
                        "give each element and each field an object of its own");
            }
        }
        for (Tracked each : tracked) {
            if (each.array != null) {
                each.objects.restore(each.array, each.address);
            } else {
                each.objects.restoreObjects(each.address);
            }
        }
    }

    /** Lets the caller's objects become garbage. */
    void forget() {
        tracked.clear();
        identities = null;
    }

    /** Leaves what is on the device to a recording. */
    void disown() {
        for (Mirror mirror : mirrors) {
            mirror.free();
        }
    }

    void free() {
        forget();
        disown();
        for (Block block : blocks) {
            block.free();
        }
    }
}
