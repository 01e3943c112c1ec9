package random;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A tree of Java source. Its roles tell the shrinker what it may take away without making a race, and
 * tell a rehearsal what to {@link Watch}.
 *
 * @param parts trees, and anything else as its text
 */
record Code(Role role, Type type, List<Object> parts) {
    enum Role {
        /** Stays as it is, but for the trees in it. */
        TEXT,
        /** May be replaced by any value of its type. */
        VALUE,
        /** An assignment, as a statement without its semicolon. */
        EFFECT,
        /** May be removed. */
        STATEMENT,
        /** May take the place of the statement that holds it. */
        BLOCK,
        /** The name of an array parameter, and an index into it. */
        ELEMENT,
        /** The start of a loop's iteration, which only a rehearsal sees. */
        ITERATION
    }

    static final Code NOTHING = text();
    static final Code ITERATION = of(Role.ITERATION, null);

    static Code text(Object... parts) {
        return of(Role.TEXT, null, parts);
    }

    static Code value(Type type, Object... parts) {
        return of(Role.VALUE, type, parts);
    }

    static Code effect(Type type, Object... parts) {
        return statement(of(Role.EFFECT, type, parts), ";");
    }

    static Code statement(Object... parts) {
        return of(Role.STATEMENT, null, Arrays.asList(parts), "\n");
    }

    static Code block(Object... parts) {
        return of(Role.BLOCK, null, parts);
    }

    static Code element(String array, Object index) {
        return of(Role.ELEMENT, null, array, index);
    }

    static Code commas(List<?> items) {
        return text(items.stream().flatMap(item -> Stream.of(", ", item)).skip(1).toList());
    }

    private static Code of(Role role, Type type, Object... parts) {
        return new Code(role, type, flattened(Arrays.asList(parts)).toList());
    }

    private static Stream<Object> flattened(Object part) {
        return part instanceof List<?> list ? list.stream().flatMap(Code::flattened) : Stream.of(part);
    }

    Stream<Code> children() {
        return parts.stream().filter(Code.class::isInstance).map(Code.class::cast);
    }

    /** This tree and all in it, parents first. */
    Stream<Code> all() {
        return Stream.concat(Stream.of(this), children().flatMap(Code::all));
    }

    Code replace(Code old, Code fresh) {
        if (this == old) {
            return fresh;
        }
        Function<Object, Object> visit = part -> part instanceof Code code ? code.replace(old, fresh) : part;
        return new Code(role, type, parts.stream().map(visit).toList());
    }

    String source(boolean watched) {
        List<String> texts = new ArrayList<>();
        parts.forEach(part -> texts.add(part instanceof Code code ? code.source(watched) : part.toString()));
        String joined = String.join("", texts);
        return switch (role) {
            case VALUE, EFFECT -> watched && type.isFloating() ? "random.Watch.value(" + joined + ")" : joined;
            case ELEMENT -> (watched ? "%1$s[random.Watch.index(\"%1$s\", %2$s)]" : "%s[%s]")
                    .formatted(texts.get(0), texts.get(1));
            case ITERATION -> watched ? "random.Watch.iteration();" : "";
            default -> joined;
        };
    }
}
