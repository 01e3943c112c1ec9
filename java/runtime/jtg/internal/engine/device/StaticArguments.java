package jtg.internal.engine.device;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.values.Element;
import jtg.internal.values.Identities;

/** Gives a kernel's hidden parameters the static state of the moment. Its engine's lock guards it. */
final class StaticArguments {
    private final DeviceEngine engine;
    private final KernelMethod kernel;
    private final StaticState state;
    /** The kernel's hidden parameters; those of other roles are passed over. */
    private final List<HiddenParameter> hidden;
    private final Element[] elements;
    private final Mirror[] mirrors;
    private final long[] scalars;

    StaticArguments(DeviceEngine engine, KernelMethod kernel, StaticState state, List<HiddenParameter> hidden) {
        this.engine = engine;
        this.kernel = kernel;
        this.state = state;
        this.hidden = hidden;
        elements = hidden.stream().map(each -> each.isStatic() ? new Element(each.layout().scalar(), each.layout()) : null)
                .toArray(Element[]::new);
        mirrors = hidden.stream().map(each -> new Mirror(engine)).toArray(Mirror[]::new);
        scalars = new long[hidden.size()];
    }

    /** One that has nothing on the device yet. */
    StaticArguments fresh() {
        return new StaticArguments(engine, kernel, state, hidden);
    }

    /** Takes the state as it was last read. */
    void bind(LaunchWords words, StagedParameter[] staged, Object[] arguments, ToIntFunction<Object> tagOf) {
        for (Object value : state.values()) {
            if (value instanceof Object[]) {
                requireUnwritten(value, staged, arguments);
            }
        }
        for (int i = 0; i < mirrors.length; i++) {
            HiddenParameter parameter = hidden.get(i);
            if (!parameter.isStatic()) {
                continue;
            }
            Object array = arrayOf(i, tagOf);
            StagedParameter twin = StagedParameter.holderOf(array, staged, arguments);
            if (twin != null && parameter.pinned() == null) {
                // The kernel is given this table as an argument too, and must see its own writes.
                words.hostArray(staged.length + i, twin.address, Array.getLength(array), true);
            } else if (parameter.isValue()) {
                scalars[i] = elements[i].bitsOf(Array.get(array, 0));
                words.scalar(staged.length + i, scalars[i]);
            } else {
                for (int k = 0; parameter.role() == HiddenParameter.Role.ELEMENTS && k < parameter.places().size(); k++) {
                    requireUnwritten(state.values()[parameter.places().get(k)], staged, arguments);
                }
                words.buffer(staged.length + i, mirrors[i].update(array), elements[i]);
            }
        }
    }

    private void requireUnwritten(Object array, StagedParameter[] staged, Object[] arguments) {
        StagedParameter twin = array == null ? null : StagedParameter.holderOf(array, staged, arguments);
        if (twin != null && twin.copiesOut) {
            throw kernel.refuse(Arrays.asList(staged).indexOf(twin), "argument-overlaps",
                    "is written, but the kernel also reads its array through a static field",
                    "pass a copy, or use the parameter in place of the field");
        }
    }

    private Object arrayOf(int position, ToIntFunction<Object> tagOf) {
        HiddenParameter parameter = hidden.get(position);
        Object array = state.arrayOf(parameter, tagOf);
        if (parameter.pinned() != null) {
            Element element = elements[position];
            ByteBuffer bytes = ByteBuffer.allocate(Array.getLength(array) * element.size).order(ByteOrder.nativeOrder());
            for (int i = 0; i < Array.getLength(array); i++) {
                element.codec.put(bytes, i * element.size, Array.get(array, i));
            }
            if (!Arrays.equals(bytes.array(), parameter.pinned())) {
                throw Errors.invocation("static-state-changed", parameter.name() + " has changed, but " + kernel
                        + " needs the size of an array or a loop when compiling, and took its first value",
                        "make that size a constant, so that the rest of the static state can change");
            }
        }
        return array;
    }

    /** Brings a recording's arrays up to date. Its other arguments cannot change. */
    void refresh() {
        state.read();
        for (int i = 0; i < mirrors.length; i++) {
            HiddenParameter parameter = hidden.get(i);
            if (!parameter.isStatic()) {
                continue;
            }
            Object array = arrayOf(i, object -> Identities.NEW);
            if (parameter.isValue() ? elements[i].bitsOf(Array.get(array, 0)) != scalars[i]
                    : !mirrors[i].hasRoomFor(array)) {
                throw Errors.invocation("static-state-changed", (parameter.isValue() ? "" : "the length of ")
                        + parameter.name() + " has changed since " + kernel + " was recorded",
                        "record again, or keep the value in an array, whose elements a recording follows");
            }
            if (!parameter.isValue()) {
                mirrors[i].update(array);
            }
        }
    }

    void free() {
        for (Mirror mirror : mirrors) {
            mirror.free();
        }
    }
}
