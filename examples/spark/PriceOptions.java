import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF4;
import org.apache.spark.sql.types.DataTypes;

/**
 * Prices the American put options of a Parquet file, and writes them to another. It is an ordinary Spark job, and knows
 * nothing of jtg. If there is no such input yet, it makes one up.
 */
public final class PriceOptions {
    private PriceOptions() {}

    /** A tree of prices, each step of which goes up or down by one factor. */
    record Tree(double rate, int steps) implements UDF4<Double, Double, Double, Double, Double> {
        @Override
        public Double call(Double spot, Double strike, Double years, Double volatility) {
            if (volatility == null) {
                return null;
            }
            double up = StrictMath.exp(volatility * Math.sqrt(years / steps));
            double growth = StrictMath.exp(rate * years / steps);
            double upWeight = (growth - 1 / up) / (up - 1 / up) / growth;
            double downWeight = 1 / growth - upWeight;

            double[] values = new double[steps + 1];
            double lowest = spot * StrictMath.pow(up, -steps);
            for (int step = steps; step >= 0; step--) {
                double price = lowest;
                for (int node = 0; node <= step; node++) {
                    double held = step == steps ? 0 : downWeight * values[node] + upWeight * values[node + 1];
                    values[node] = Math.max(held, strike - price);
                    price *= up * up;
                }
                lowest *= up;
            }
            return values[0];
        }
    }

    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            throw new IllegalArgumentException("usage: PriceOptions INPUT OUTPUT");
        }
        SparkSession spark = SparkSession.builder().appName("PriceOptions").getOrCreate();
        spark.range(1_000_000).selectExpr("id", "80 + rand(1) * 40 AS spot", "100d AS strike", "0.1 + rand(2) AS years",
                "if(id % 1000 = 0, NULL, 0.1 + rand(3) * 0.4) AS volatility")
                .write().mode("ignore").parquet(arguments[0]);

        Dataset<Row> priced = spark.read().parquet(arguments[0]).withColumn("price",
                udf(new Tree(0.03, 100), DataTypes.DoubleType).withName("price")
                        .apply(col("spot"), col("strike"), col("years"), col("volatility")));
        priced.explain();
        priced.write().parquet(arguments[1]);

        spark.read().parquet(arguments[1])
                .selectExpr("count(price)", "max(price)", "bit_xor(xxhash64(id, price))").show();
        spark.stop();
    }
}
