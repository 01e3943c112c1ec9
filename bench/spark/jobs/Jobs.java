package jobs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;

import batches.Functions;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jtg.spark.Extensions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Times each UDF in a session with the extension and in one without, which take turns on one cluster. */
public final class Jobs {
    private static final Map<String, Functions.Udf> UDFS = Functions.all();
    private static final int ROUNDS = 11;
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
        double[][] seconds = new double[2][ROUNDS + 1];
        Long expected = null;
        for (int turn = 0; turn < 2 * (ROUNDS + 1); turn++) {
            // Each goes first in every other round.
            int side = (turn + turn / 2) % 2;
            long start = System.nanoTime();
            Long digest = job.apply(side == 0 ? stock : extended);
            seconds[side][turn / 2] = (System.nanoTime() - start) / 1e9;
            if (expected != null && !expected.equals(digest)) {
                throw new IllegalStateException(title + " gives another result than stock Spark");
            }
            expected = digest;
        }
        double first = seconds[0][0] / seconds[1][0];
        Arrays.stream(seconds).forEach(times -> Arrays.sort(times, 1, times.length));
        double theirs = seconds[0][1 + ROUNDS / 2];
        double ours = seconds[1][1 + ROUNDS / 2];
        System.out.printf("%s | %.2f | %.2f | %.2f | %.2f |%n", title, theirs, ours, theirs / ours, first);
    }
}
