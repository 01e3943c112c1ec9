package random;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import random.Batch.Failure;
import random.Batch.Setup;
import random.Code.Role;

/** Takes launches, statements and parts of expressions out of a failing case for as long as it fails. */
final class Shrinker {
    private final Setup setup;
    private final Path folder;
    private Failure smallest;
    private int triesLeft;

    private Shrinker(Failure failure, Setup setup, int tries, Path folder) {
        this.setup = setup.only(failure);
        this.folder = folder;
        smallest = failure;
        triesLeft = tries;
    }

    static Failure shrink(Failure failure, Setup setup, int tries, Path folder) throws Exception {
        Shrinker shrinker = new Shrinker(failure, setup, tries, folder);
        for (Trial trial : failure.subject().trials()) {
            if (shrinker.stillFails(failure.subject().with(List.of(trial)))) {
                break;
            }
        }
        Failure before;
        do {
            before = shrinker.smallest;
            shrinker.sweep(Shrinker::withoutStatement);
            shrinker.sweep(Shrinker::simplerValues);
        } while (before != shrinker.smallest);
        return shrinker.smallest;
    }

    private static Stream<Code> withoutStatement(Code code) {
        return code.role() != Role.STATEMENT ? Stream.of()
                : Stream.concat(Stream.of(Code.NOTHING), nearest(code, Role.BLOCK, null));
    }

    private static Stream<Code> simplerValues(Code code) {
        if (code.role() != Role.VALUE || code.children().findAny().isEmpty()) {
            return Stream.of();
        }
        return Stream.concat(Stream.of(Code.value(code.type(), code.type().literal(1))),
                nearest(code, Role.VALUE, code.type()));
    }

    private static Stream<Code> nearest(Code code, Role role, Type type) {
        return code.children().flatMap(
                child -> child.role() == role && child.type() == type ? Stream.of(child) : nearest(child, role, type));
    }

    /** Later siblings go first, since they use what earlier ones declare. */
    private static Stream<Code> inOrder(Code code) {
        List<Code> children = code.children().toList();
        return Stream.concat(Stream.of(code), Stream.iterate(children.size() - 1, i -> i >= 0, i -> i - 1)
                .flatMap(i -> inOrder(children.get(i))));
    }

    private void sweep(Function<Code, Stream<Code>> replacements) throws Exception {
        List<Code> nodes = inOrder(smallest.subject().tree()).toList();
        for (int next = 0; next < nodes.size(); next++) {
            Code node = nodes.get(next);
            Case subject = smallest.subject();
            for (Code smaller : replacements.apply(node).toList()) {
                if (stillFails(subject.with(subject.tree().replace(node, smaller)).withoutUnusedParameters())) {
                    nodes = inOrder(smallest.subject().tree()).toList();
                    next--;
                    break;
                }
            }
        }
    }

    private boolean stillFails(Case candidate) throws Exception {
        if (triesLeft == 0) {
            return false;
        }
        Batch batch = new Batch(setup, folder);
        try {
            List<Case> rehearsed = Rehearsal.of(List.of(candidate), false, folder.resolve("watched"));
            if (rehearsed.get(0).trials().isEmpty()) {
                return false;
            }
            batch.record(rehearsed, false);
        } catch (Javac.Rejected usesWhatWasRemoved) {
            return false;
        }
        triesLeft--;
        if (smallest.backend() != null && batch.failures.isEmpty()) {
            batch.run();
        }
        Failure before = smallest;
        smallest = batch.failures.stream()
                .filter(failure -> (failure.backend() == null) == (before.backend() == null))
                .findFirst().orElse(before);
        return smallest != before;
    }
}
