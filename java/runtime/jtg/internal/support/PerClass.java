package jtg.internal.support;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * A value for each class, which may refer to its class and yet keeps no loader alive. Unlike those of a
 * {@link ClassValue}, the values can be listed and dropped. Its engine's lock guards it.
 */
public final class PerClass<V> {
    private static final ClassValue<Map<PerClass<?>, Object>> HELD_BY_CLASS = new ClassValue<>() {
        @Override
        protected Map<PerClass<?>, Object> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Supplier<V> factory;
    private final Map<Class<?>, WeakReference<V>> values = new WeakHashMap<>();
    /** A class that outlasts jtg's loader must not hold its value, so this does. */
    private final Map<Class<?>, V> held = new HashMap<>();

    public PerClass(Supplier<V> factory) {
        this.factory = factory;
    }

    public V get(Class<?> type) {
        WeakReference<V> known = values.get(type);
        if (known != null) {
            return known.get();
        }
        V value = factory.get();
        if (Loaders.outlastsJtg(type)) {
            held.put(type, value);
        } else {
            HELD_BY_CLASS.get(type).put(this, value);
        }
        values.put(type, new WeakReference<>(value));
        return value;
    }

    public List<V> values() {
        return values.values().stream().map(WeakReference::get).filter(Objects::nonNull).toList();
    }

    public void clear() {
        for (Class<?> type : new ArrayList<>(values.keySet())) {
            if (held.remove(type) == null) {
                HELD_BY_CLASS.get(type).remove(this);
            }
        }
        values.clear();
    }
}
