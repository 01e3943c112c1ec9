package jtg.internal.engine.jvm;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jtg.internal.values.ValueClass;
import jtg.internal.values.Values;

/** What Java arrays and their objects held before a launch on the JVM, for a fault to leave them as a device does. */
final class Snapshot {
    private final List<Runnable> undo = new ArrayList<>();

    /** Keeps a primitive array's elements in {@code spare}, which has its type and length. */
    void addInParallel(Object array, Object spare) {
        ParallelGrid.copy(array, spare);
        undo.add(() -> ParallelGrid.copy(spare, array));
    }

    void add(Object array) {
        addElements(array);
        if (array instanceof Object[] objects) {
            for (Object element : objects) {
                Values.forEachObject(array.getClass().getComponentType(), element, this::addObject);
            }
        }
    }

    private void addElements(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        undo.add(() -> System.arraycopy(copy, 0, array, 0, length));
    }

    private void addObject(Object object) {
        if (object != null && object.getClass().isArray()) {
            addElements(object);
        } else if (object != null) {
            ValueClass shape = ValueClass.of(object.getClass());
            Object[] fields = IntStream.range(0, shape.fields.size()).mapToObj(i -> shape.get(object, i)).toArray();
            undo.add(() -> shape.update(object, fields));
        }
    }

    void restore() {
        undo.forEach(Runnable::run);
    }
}
