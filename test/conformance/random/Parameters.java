package random;

import java.util.ArrayList;
import java.util.List;

/** A kernel's parameters. What a work-item may do with each kind keeps the kernel free of races. */
final class Parameters {
    enum Kind {
        /** Takes any value. */
        SCALAR,
        /** An {@code int} that the shape sets for each launch. */
        SIZE,
        /** Read anywhere, and never written. */
        SHARED,
        /** As {@code SHARED}, and holds small numbers that serve as indices. */
        OFFSETS,
        /** Each element is touched by one work-item alone. */
        OWNED,
        /** Changed only by atomics, or plain updates, that commute. */
        BINS,
        /** As {@code BINS}, for reals that are counted up. They start whole, so any grouping of the sum is exact. */
        COUNTS,
        /** A group's own. */
        LOCAL
    }

    /** {@code type} is null for the record {@code Pair}. */
    record Parameter(Kind kind, Type type, String name) {
        String declaration() {
            return switch (kind) {
                case SCALAR, SIZE -> type + " " + name;
                case LOCAL -> "@GPULocal " + type + "[] " + name;
                default -> (type == null ? "Pair" : type) + "[] " + name;
            };
        }

        boolean isInGlobalMemory() {
            return kind != Kind.SCALAR && kind != Kind.SIZE && kind != Kind.LOCAL;
        }
    }

    private final List<Parameter> all = new ArrayList<>();

    String add(Kind kind, Type type, String name) {
        all.add(new Parameter(kind, type, name));
        return name;
    }

    List<Parameter> list() {
        return List.copyOf(all);
    }
}
