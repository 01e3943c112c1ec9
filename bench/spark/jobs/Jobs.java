package jobs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;

import batches.Functions;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jtg.spark.Extensions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Times each UDF in a session with the extension and in one without, which alternate on one cluster. */
public final class Jobs {
    private static final Map<String, Functions.Udf> UDFS = Functions.all();
    private static final int LEAST_ROUNDS = 11;
    /** A short job needs more rounds before a few percent show above the noise. */
    private static final long LEAST_NANOS = 40_000_000_000L;
    /** Each takes stock Spark a few seconds on two cores. */
    private static final Map<String, Integer> MILLION_ROWS = Map.of("option tree", 2, "Monte Carlo", 2,
            "neural network", 6, "escape time", 2, "Kepler", 6, "binary search", 40, "digit sum", 80, "polynomial", 80);

    private Jobs() {}

    /** The arguments name the UDFs to time; all by default. */
    public static void main(String[] arguments) {
        SparkSession stock = SparkSession.builder().getOrCreate();
        SparkSession extended = SparkSession.builder().withExtensions(new Extensions()).create();
        System.out.println("| UDF | Million rows | Source | Stock, s | jtg, s | Ratio | First run's ratio |");
        System.out.println("|-|-:|-|-:|-:|-:|-:|");
        UDFS.keySet().forEach(name -> {
            if (arguments.length > 0 && !List.of(arguments).contains(name)) {
                return;
            }
            int millions = MILLION_ROWS.get(name);
            Function<SparkSession, Dataset<Row>> rows = spark -> spark.range(0, millions * 1_000_000L, 1, 4)
                    .selectExpr("(xxhash64(id) & 4294967295) / 4294967296d AS x");
            String file = "table-" + millions;
            rows.apply(stock).write().mode("ignore").parquet(file);
            String path = new File(file).getAbsolutePath();
            String title = "| " + name + " | " + millions;
            compare(title + " | Parquet", stock, extended, spark -> job(spark.read().parquet(path), name));
            compare(title + " | rows", stock, extended, spark -> job(rows.apply(spark), name));
        });
        stock.stop();
    }

    /** The name's hash gives each UDF generated code of its own in stock Spark too, as it has in a real job. */
    private static long job(Dataset<Row> rows, String name) {
        UDF1<Double, Double> adapted = UDFS.get(name)::call;
        return rows.select(udf(adapted, DataTypes.DoubleType).apply(col("x")).as("y"))
                .select(expr("bit_xor(xxhash64(y) ^ " + name.hashCode() + ")")).collectAsList().get(0).getLong(0);
    }

    private static void compare(String title, SparkSession stock, SparkSession extended,
            Function<SparkSession, Long> job) {
        List<List<Double>> seconds = List.of(new ArrayList<>(), new ArrayList<>());
        Long expected = null;
        long end = System.nanoTime() + LEAST_NANOS;
        for (int round = 0; round <= LEAST_ROUNDS || System.nanoTime() < end; round++) {
            // Each goes first in every other round.
            for (int side : new int[] {round % 2, 1 - round % 2}) {
                long start = System.nanoTime();
                Long digest = job.apply(side == 0 ? stock : extended);
                seconds.get(side).add((System.nanoTime() - start) / 1e9);
                if (expected != null && !expected.equals(digest)) {
                    throw new IllegalStateException(title + " gives another result than stock Spark");
                }
                expected = digest;
            }
        }
        double first = seconds.get(0).remove(0) / seconds.get(1).remove(0);
        double theirs = medianOf(seconds.get(0));
        double ours = medianOf(seconds.get(1));
        System.out.printf("%s | %.2f | %.2f | %.2f | %.2f |%n", title, theirs, ours, theirs / ours, first);
    }

    private static double medianOf(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}
