package random;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import oracle.Oracle;
import oracle.Oracle.Extent;

/** Runs a {@link Watch watched} copy of a kernel on the JVM, to learn how each launch ends. */
record Rehearsal(Case subject, Method kernel) {
    private static final int MOST_LENGTH = 3000;
    private static final int MOST_GROWTHS = 10;

    /** Gives the cases with only the launches that a device can be held to, perhaps with other lengths. */
    static List<Case> of(List<Case> cases, boolean fitLengths, Path folder)
            throws IOException, ClassNotFoundException, Javac.Rejected {
        List<Case> rehearsed = new ArrayList<>();
        try (URLClassLoader loader = Javac.compile(cases, true, folder)) {
            for (Case one : cases) {
                Rehearsal rehearsal = new Rehearsal(one, Arrays.stream(loader.loadClass(one.name()).getMethods())
                        .filter(method -> method.getName().equals(one.shape())).findFirst().orElseThrow());
                // A draft knows its lengths.
                boolean fits = fitLengths && one.extent() != Extent.SCHEDULES;
                synchronized (Watch.class) {
                    rehearsed.add(one.with(one.trials().stream().map(trial -> fits ? rehearsal.fitted(trial) : trial)
                            .flatMap(trial -> rehearsal.ended(trial).stream()).toList()));
                }
            }
        }
        return rehearsed;
    }

    /** An array that is just long enough, or one short, tries the ends of each range that was proved. */
    private Trial fitted(Trial trial) {
        for (int growths = 0; growths < MOST_GROWTHS && faults(trial); growths++) {
            Map<String, Integer> longer = needed(trial, length -> 2 * length);
            Map<String, Integer> lengths = trial.lengths();
            longer.entrySet().removeIf(entry -> entry.getValue() <= 2 * lengths.get(entry.getKey()));
            if (longer.isEmpty()) {
                break;
            }
            trial = trial.withLengths(longer);
        }
        int slack = trial.slack();
        Map<String, Integer> fitting = needed(trial, length -> Math.max(Trials.LEAST_LENGTH, length + Math.max(0, slack)));
        if (slack < 0 && !fitting.isEmpty()) {
            List<String> names = List.copyOf(fitting.keySet());
            fitting.merge(names.get(Math.floorMod(fitting.hashCode(), names.size())), slack, Integer::sum);
        }
        return trial.withLengths(fitting);
    }

    private static Map<String, Integer> needed(Trial trial, IntUnaryOperator adjust) {
        Map<String, Integer> lengths = new TreeMap<>();
        Watch.needed.forEach((parameter, length) -> {
            if (length > 0 && length <= MOST_LENGTH) {
                lengths.merge(trial.arrayOf(parameter), adjust.applyAsInt(length), Math::max);
            }
        });
        return lengths;
    }

    private Optional<Trial> ended(Trial trial) {
        boolean faults = faults(trial);
        boolean barriers = subject.shape().equals("group");
        // The JVM stops at the first group that faults before a barrier; a device may report a later one.
        boolean undecided = faults && barriers && !Arrays.equals(trial.grid().global(), trial.grid().local());
        return Watch.endless || undecided ? Optional.empty() : Optional.of(trial.ending(faults, Watch.subnormal));
    }

    private boolean faults(Trial trial) {
        Watch.reset();
        Frame.Grid grid = trial.grid();
        return Oracle.faults(kernel, grid.local().length > 0 ? grid.global() : grid.active(), grid.local(),
                trial.arguments(subject.parameters()));
    }
}
