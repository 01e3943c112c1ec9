package jtg.internal.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import jtg.internal.Errors;
import jtg.internal.support.Message;

/** All that the compiler has asked to be told of one kernel's objects. It is immutable. */
final class Requests {
    /** In the order of {@code GraphRequest::Kind}. */
    enum Kind { FOLLOW, STATIC, SEPARATE, FIX_VALUE, FIX_LENGTH }

    static final Requests NONE = new Requests();

    private final List<Set<String>> names = new ArrayList<>();
    /** The static fields that hold references, in the order of their names. */
    final List<Member> statics = new ArrayList<>();
    private final Map<String, Member> fixedStatics = new HashMap<>();

    private Requests() {
        for (int kind = 0; kind < Kind.values().length; kind++) {
            names.add(new HashSet<>());
        }
    }

    boolean has(Kind kind, String name) {
        return names.get(kind.ordinal()).contains(name);
    }

    boolean hasAny(Kind kind) {
        return !names.get(kind.ordinal()).isEmpty();
    }

    Set<String> all(Kind kind) {
        return new TreeSet<>(names.get(kind.ordinal()));
    }

    /** For a field whose value is fixed; null if it is an instance field. */
    Object valueOfStatic(String key) {
        return fixedStatics.containsKey(key) ? fixedStatics.get(key).get(null) : null;
    }

    /** Gives this same object if the list has nothing new. */
    Requests with(Message.Reader list, GraphClasses classes) {
        Requests more = new Requests();
        for (Kind kind : Kind.values()) {
            more.names.get(kind.ordinal()).addAll(names.get(kind.ordinal()));
        }
        for (int left = list.integer(); left > 0; left--) {
            more.names.get(list.integer()).add(list.text());
        }
        for (String key : more.all(Kind.STATIC)) {
            more.statics.add(classes.findStatic(key).orElseThrow(() -> Errors.changed(key)));
        }
        for (String key : more.all(Kind.FIX_VALUE)) {
            classes.findStatic(key).ifPresent(field -> more.fixedStatics.put(key, field));
        }
        return more.names.equals(names) ? this : more;
    }

    /** As {@link #with} reads them. */
    byte[] toBytes() {
        Message.Writer out = new Message.Writer().number(names.stream().mapToInt(Set::size).sum());
        for (Kind kind : Kind.values()) {
            all(kind).forEach(name -> out.number(kind.ordinal()).text(name));
        }
        return out.toBytes();
    }
}
