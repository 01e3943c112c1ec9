package batch;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import jtg.spark.batch.Trials;
import jtg.spark.batch.Trials.Choice;
import org.junit.Test;

/** Queries are simulated, so no clock is read. Times are in nanoseconds for each row. */
public final class TrialsTest {
    private static final int ROWS = 4096;
    private static final double OVERHEAD = 50;
    private static final double FAILS = Double.POSITIVE_INFINITY;

    private Trials trials = new Trials(OVERHEAD);

    /**
     * Counts the choices of one query.
     *
     * @param rest the stage's time without the function
     * @param jvm by batch
     */
    private Map<Choice, Integer> query(int batches, double rest, IntToDoubleFunction jvm, double device) {
        Map<Choice, Integer> counts = new EnumMap<>(Choice.class);
        for (Choice choice : Choice.values()) {
            counts.put(choice, 0);
        }
        for (int batch = 0; batch < batches; batch++) {
            double onJvm = jvm.applyAsDouble(batch);
            Choice choice;
            while ((choice = trials.next(ROWS)) == Choice.SAMPLE) {
                counts.merge(choice, 1, Integer::sum);
                trials.recordSample(onJvm);
            }
            counts.merge(choice, 1, Integer::sum);
            if (choice == Choice.TRIAL && device == FAILS) {
                trials.recordFailure();
            } else if (choice == Choice.TRIAL) {
                trials.record(device, onJvm);
            }
            double spent = choice == Choice.JVM || device == FAILS ? onJvm : device;
            trials.finish(choice, ROWS, (long) (ROWS * (rest + spent)));
        }
        trials = trials.forNextQuery();
        return counts;
    }

    private static void assertBetween(int least, int most, Choice choice, Map<Choice, Integer> counts) {
        assertTrue(choice + " in " + counts, counts.get(choice) >= least && counts.get(choice) <= most);
    }

    @Test
    public void aCheapFunctionIsNeverCompiledAndRarelySampled() {
        assertBetween(0, 1, Choice.SAMPLE, query(100_000, 20, batch -> 10, 60));
        assertBetween(0, 0, Choice.SAMPLE, query(100_000, 20, batch -> batch < 40 ? 2000 : 10, 60));
        // A slow source, a cold JIT and one pause do not mislead it.
        Map<Choice, Integer> counts = query(100_000, 900, batch -> batch < 40 ? 800 : batch == 64 ? 1e6 : 10, 60);
        assertEquals(100_000, (int) counts.get(Choice.JVM));
        assertBetween(5, 20, Choice.SAMPLE, counts);
    }

    @Test
    public void aDearFunctionMovesOnceThatWouldHavePaidAndStays() {
        Map<Choice, Integer> counts = query(10_000, 20, batch -> 5000, 500);
        assertBetween(70, 80, Choice.JVM, counts);
        assertBetween(10, 30, Choice.TRIAL, counts);
        assertBetween(0, 0, Choice.JVM, query(100, 20, batch -> 5000, 500));
    }

    @Test
    public void aVeryDearFunctionNeverGivesTheJvmABatch() {
        trials.recordSample(1e7);
        trials.recordSample(1e7);
        assertEquals(Choice.FIRST, trials.next(ROWS));
        // Another task waits for the compiler only where the JVM would take longer.
        assertEquals(Choice.DEVICE, trials.next(ROWS));
        assertEquals(Choice.JVM, trials.next(1));
        trials = new Trials(OVERHEAD);
        assertBetween(0, 0, Choice.JVM, query(2, 20, batch -> 1e7, 1e6));
    }

    @Test
    public void smallQueriesAddUp() {
        assertBetween(0, 0, Choice.FIRST, query(15, 20, batch -> 5000, 500));
        int moves = 0;
        for (int repeat = 0; repeat < 6; repeat++) {
            moves += query(15, 20, batch -> 5000, 500).get(Choice.FIRST);
        }
        assertEquals(1, moves);
    }

    @Test
    public void aDeviceThatLosesOrFailsIsTriedEverMoreRarely() {
        for (double device : new double[] {900, FAILS}) {
            trials = new Trials(OVERHEAD);
            Map<Choice, Integer> counts = query(100_000, 20, batch -> 600, device);
            assertBetween(3, 6, Choice.FIRST, counts);
            assertBetween(99_500, 100_000, Choice.JVM, counts);
        }
    }

    @Test
    public void theChoiceFollowsTheData() {
        assertBetween(10_000, 10_500, Choice.JVM, query(20_000, 20, batch -> batch < 10_000 ? 10 : 5000, 500));
        assertBetween(16_000, 19_000, Choice.JVM, query(20_000, 20, batch -> batch < 1000 ? 5000 : 10, 500));
    }
}
