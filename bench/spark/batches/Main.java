package batches;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jtg.internal.scope.TaskQueue;
import jtg.spark.batch.Batch;
import jtg.spark.batch.Numbers;
import jtg.spark.batch.Queues;
import jtg.spark.batch.Unsuitable;

/**
 * Times the batch path of jtg-spark.jar without Spark, beside plain calls on as many threads. Each thread stands for a
 * task: it borrows a queue, and for each batch copies the arguments in, runs it, and reads the results.
 */
public final class Main {
    private final Functions.Udf udf;
    private final double[] inputs;
    /** Of each task in a round. */
    private int batches;

    private Main(Functions.Udf udf, int rows) {
        this.udf = udf;
        inputs = new Random(1).doubles(rows).toArray();
    }

    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        if (arguments.length != 4) {
            throw new IllegalArgumentException("usage: batches.Main DEVICE TASKS ROWS MILLISECONDS");
        }
        Queues.Place place = new Queues.Place(arguments[0], 1);
        int tasks = Integer.parseInt(arguments[1]);
        int rows = Integer.parseInt(arguments[2]);
        long nanos = 1_000_000 * Long.parseLong(arguments[3]);
        ExecutorService threads = Executors.newFixedThreadPool(tasks);
        System.out.println("| UDF | JVM, million rows/s | Batches, million rows/s | Ratio |\n|-|-:|-:|-:|");
        try {
            for (var named : Functions.all().entrySet()) {
                Main main = new Main(named.getValue(), rows);
                double plain = main.rateOf(threads, tasks, nanos, main::callPlainly);
                double batched = main.rateOf(threads, tasks, nanos, () -> main.callInBatches(place));
                System.out.printf("| %s | %.1f | %.1f | %.1f |%n", named.getKey(), plain, batched, batched / plain);
            }
        } finally {
            threads.shutdown();
        }
    }

    /** The best of three rounds, each of which takes at least about so long. */
    private double rateOf(ExecutorService threads, int tasks, long nanos, Callable<Long> task)
            throws InterruptedException, ExecutionException {
        batches = 1;
        long expected = callPlainly();
        double best = 0;
        for (int round = -1; round < 3; ) {
            long start = System.nanoTime();
            for (Future<Long> digest : threads.invokeAll(Collections.nCopies(tasks, task))) {
                if (digest.get() != expected) {
                    throw new IllegalStateException("the results differ from the JVM's");
                }
            }
            long spent = System.nanoTime() - start;
            // The first round compiles.
            if (round >= 0 && spent < nanos / 2) {
                batches *= 4;
            } else if (round++ >= 0) {
                best = Math.max(best, 1e3 * tasks * batches * inputs.length / spent);
            }
        }
        return best;
    }

    /** Gives a digest of the last batch. */
    private long callPlainly() {
        long digest = 0;
        for (int batch = 0; batch < batches; batch++) {
            digest = 0;
            for (double input : inputs) {
                digest = 31 * digest + Double.doubleToLongBits(udf.call(input));
            }
        }
        return digest;
    }

    private long callInBatches(Queues.Place place) throws Unsuitable {
        Numbers from = new Numbers(double.class);
        Numbers to = new Numbers(double.class);
        Functions.Udf function = udf;
        Batch batch = new Batch(row -> to.set(row, function.call((Double) from.get(row))), List.of(from), to);
        TaskQueue queue = Queues.borrow(place);
        long digest = 0;
        for (int done = 0; done < batches; done++) {
            batch.reserve(inputs.length);
            System.arraycopy(inputs, 0, from.values, 0, inputs.length);
            batch.run(queue, inputs.length);
            digest = 0;
            for (double result : (double[]) to.values) {
                digest = 31 * digest + Double.doubleToLongBits(result);
            }
        }
        Queues.giveBack(place, queue, false);
        return digest;
    }
}
