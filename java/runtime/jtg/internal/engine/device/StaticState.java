package jtg.internal.engine.device;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.internal.values.Layout;

/** Reads the static state that a kernel takes at each launch. Its engine's lock guards it. */
final class StaticState {
    /** See {@code jtg::StaticPlace}. The getter takes the holder's value. */
    private record Place(String name, int holder, MethodHandle getter, boolean mustBeNull, Class<?> requiredClass,
            int requiredLength) {}

    private final KernelMethod kernel;
    /** Null for a class that was only to be initialised. */
    private final List<Place> places = new ArrayList<>();
    /** What each place held at the last {@link #read}; null within something that was null. */
    private final Object[] values;

    StaticState(KernelMethod kernel, Message.Reader in) {
        this.kernel = kernel;
        values = new Object[in.integer()];
        while (places.size() < values.length) {
            try {
                places.add(resolve(in));
            } catch (ClassNotFoundException | NoSuchFieldException absent) {
                throw Layout.mismatch("the class or field " + absent.getMessage());
            }
        }
    }

    private Place resolve(Message.Reader in) throws ClassNotFoundException, NoSuchFieldException {
        int holder = in.integer();
        String ownerName = in.text();
        String field = in.text();
        String type = in.text();
        int index = in.integer();
        String required = in.text();
        int length = in.integer();
        Class<?> owner = ownerName.isEmpty() ? null : classNamed(ownerName);
        if (owner != null && field.isEmpty()) {
            Class.forName(owner.getName(), true, owner.getClassLoader());
            return null;
        }
        String name = holder < 0 ? owner.getName() + "." + field
                : places.get(holder).name() + (owner == null ? "[" + index + "]" : "." + field);
        MethodHandle getter = owner == null
                ? MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, index)
                : getterOf(owner, field, typeOf(type), holder < 0);
        boolean mustBeNull = required.equals("null");
        return new Place(name, holder, getter.asType(MethodType.genericMethodType(1)), mustBeNull,
                required.isEmpty() || mustBeNull ? null : classNamed(required), length);
    }

    /** Reflection would load the types of all the class's fields, though a program may lack some. */
    private static MethodHandle getterOf(Class<?> owner, String field, Class<?> type, boolean isStatic)
            throws NoSuchFieldException {
        if (MethodType.methodType(owner).hasWrappers()) {
            return MethodHandles.identity(Object.class); // A box stands for its own number.
        }
        try {
            StaticState.class.getModule().addReads(owner.getModule());
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
            return isStatic ? MethodHandles.dropArguments(lookup.findStaticGetter(owner, field, type), 0, Object.class)
                    : lookup.findGetter(owner, field, type);
        } catch (IllegalAccessException closed) {
            throw Errors.notOpen(owner.getName() + "." + field, owner);
        }
    }

    /** Takes a name as {@link Class#getName} gives it, from before any shading. */
    private Class<?> classNamed(String name) throws ClassNotFoundException {
        return name.startsWith("[") ? typeOf(name) : kernel.compiled().classNamed(name);
    }

    private Class<?> typeOf(String descriptor) throws ClassNotFoundException {
        return switch (descriptor.charAt(0)) {
            case '[' -> typeOf(descriptor.substring(1)).arrayType();
            case 'L' -> classNamed(descriptor.substring(1, descriptor.length() - 1));
            default -> MethodType.fromMethodDescriptorString("()" + descriptor, null).returnType();
        };
    }

    /** Takes the values of now, and checks that the objects have the shape that the kernel was compiled for. */
    void read() {
        for (int i = 0; i < values.length; i++) {
            Place place = places.get(i);
            Object holder = place == null || place.holder() < 0 ? null : values[place.holder()];
            values[i] = place == null || place.holder() >= 0 && holder == null ? null : read(place, holder);
            if (values[i] != null) {
                checkShape(place, values[i]);
            }
        }
    }

    private static Object read(Place place, Object holder) {
        try {
            return (Object) place.getter().invokeExact(holder);
        } catch (RuntimeException | Error failure) {
            throw failure; // such as that of a static initialiser
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    private void checkShape(Place place, Object value) {
        Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        if (place.mustBeNull() || place.requiredClass() != null && place.requiredClass() != type) {
            throw reshaped(place, "a " + type.getTypeName(),
                    place.mustBeNull() ? "null" : "a " + place.requiredClass().getTypeName());
        }
        if (place.requiredLength() >= 0 && place.requiredLength() != Array.getLength(value)) {
            throw reshaped(place, Array.getLength(value) + " elements", String.valueOf(place.requiredLength()));
        }
    }

    private RuntimeException reshaped(Place place, String found, String expected) {
        return Errors.invocation("static-state-reshaped",
                place.name() + " holds " + found + ", but " + kernel + " was compiled for " + expected,
                "give it that shape in its class's initialiser, or pass the data as parameters");
    }

    /** The objects and arrays that were read, and the primitives' boxes. */
    Object[] values() {
        return values;
    }

    void forget() {
        Arrays.fill(values, null);
    }

    /** The array that a parameter is, if it is one of the host's own. */
    private Object hostArrayOf(HiddenParameter parameter) {
        return parameter.role() == HiddenParameter.Role.ELEMENTS && parameter.places().size() == 1
                ? values[parameter.places().get(0)] : null;
    }

    /** What a parameter holds, as an array of primitives. One that is a value has one element. */
    Object arrayOf(HiddenParameter parameter, ToIntFunction<Object> tagOf) {
        if (parameter.role() == HiddenParameter.Role.ELEMENTS) {
            Object own = hostArrayOf(parameter);
            return own != null ? own : endToEnd(parameter);
        }
        Object array = Array.newInstance(parameter.layout().scalar(), parameter.places().size());
        int position = 0;
        int start = 0;
        for (int place : parameter.places()) {
            Object value = values[place];
            if (parameter.role() == HiddenParameter.Role.STARTS) {
                Array.set(array, position, start);
                start += lengthOf(value);
            } else if (value != null) {
                Array.set(array, position, switch (parameter.role()) {
                    case VALUES -> value instanceof Boolean flag ? (Object) (flag ? 1 : 0) : value;
                    case LENGTHS -> lengthOf(value);
                    case ORDINALS -> ((Enum<?>) value).ordinal() + 1;
                    case IDENTITIES -> tagOf.applyAsInt(value);
                    default -> 1;
                });
            }
            position++;
        }
        return array;
    }

    private static int lengthOf(Object array) {
        return array == null ? 0 : Array.getLength(array);
    }

    private Object endToEnd(HiddenParameter parameter) {
        long length = parameter.places().stream().mapToLong(place -> lengthOf(values[place])).sum();
        if (length >= Integer.MAX_VALUE) {
            throw Errors.invocation("array-too-long", "the arrays of " + parameter.name() + " have " + length
                    + " elements in all, which one array cannot hold", "");
        }
        Object all = Array.newInstance(parameter.layout().scalar(), (int) length);
        int start = 0;
        for (int place : parameter.places()) {
            if (values[place] != null) {
                System.arraycopy(values[place], 0, all, start, lengthOf(values[place]));
                start += lengthOf(values[place]);
            }
        }
        return all;
    }
}
