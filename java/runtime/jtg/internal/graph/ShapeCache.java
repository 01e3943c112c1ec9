package jtg.internal.graph;

import java.util.LinkedHashMap;
import java.util.Map;

/** What is known of the shapes that were met last. It keeps no class loader alive. */
final class ShapeCache {
    /** For jtg's class loader, and for each class of a later one that anchors any. */
    static final int MOST_SHAPES = 512;

    /** Whoever compiles for it holds its lock. */
    static final class Entry {
        /** What to describe besides, if this is the shape without any requests. Null until the disk has been asked. */
        volatile Requests requests;
        volatile Specialization kernel;
        /** The compiler would give it again, unless one of these classes is redefined. */
        String refusal;
        Class<?>[] refusedClasses;
        int redefinitions;
        int compilations;
    }

    private static final ShapeCache OF_OUTER_CLASSES = new ShapeCache();
    private static final ClassValue<ShapeCache> OF_ANCHOR = new ClassValue<>() {
        @Override
        protected ShapeCache computeValue(Class<?> anchor) {
            return new ShapeCache();
        }
    };

    private final Map<Shape, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    static Entry entryOf(Shape shape) {
        return (shape.anchor.outlastsJtg ? OF_OUTER_CLASSES : OF_ANCHOR.get(shape.anchor.type)).get(shape);
    }

    private synchronized Entry get(Shape shape) {
        Entry entry = entries.get(shape);
        if (entry == null) {
            entry = new Entry();
            entries.put(shape, entry);
            if (entries.size() > MOST_SHAPES) {
                entries.remove(entries.keySet().iterator().next());
            }
        }
        return entry;
    }
}
