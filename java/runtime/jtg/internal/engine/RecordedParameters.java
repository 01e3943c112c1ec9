package jtg.internal.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import jtg.internal.Errors;
import jtg.internal.kernel.KernelMethod;

/**
 * The primitive parameters of the kernel methods in a recording. The runtime's names will not do: they also cover
 * fields, captured variables, and the parameters of jtg's own tasks.
 */
public final class RecordedParameters {
    private record Place(KernelMethod kernel, int position, Consumer<Object> setter) {}

    private final Map<String, List<Place>> byName = new HashMap<>();

    /** @param setterAt may give null, for a parameter whose value the code was compiled for */
    public void add(KernelMethod kernel, IntFunction<Consumer<Object>> setterAt) {
        for (int i = 0; i < kernel.parameterCount(); i++) {
            if (kernel.parameterType(i).isPrimitive()) {
                byName.computeIfAbsent(kernel.parameterDescriptors().get(i).name(), absent -> new ArrayList<>())
                        .add(new Place(kernel, i, setterAt.apply(i)));
            }
        }
    }

    /** After a refusal, none has changed. */
    public void set(String name, Object value) {
        List<Place> places = byName.get(name);
        if (places == null) {
            throw Errors.invocation("parameter-not-found",
                    "no kernel of the recording has a primitive parameter '" + name + "'",
                    "a lambda gets new numbers from the fields that it reads");
        }
        for (Place place : places) {
            place.kernel.check(place.position, value);
            if (place.setter == null) {
                throw place.kernel.refuse(place.position, "recording-outdated",
                        "is a size or a depth that the code was compiled for", "record again");
            }
        }
        places.forEach(place -> place.setter.accept(value));
    }
}
