// Finds each stock's deepest fall from an earlier peak, and its day.
import generator.Problem;
import jtg.api.GPU;

public final class Drawdown {
    @jtg.api.annotations.GPU
    public static void kernel(int days, int stocks, double[] prices, double[] worst, int[] worstDay) {
        int stock = GPU.get_global_id(0);
        if (stock >= stocks) {
            return;
        }
        double peak = prices[stock];
        double deepest = 0;
        int when = -1;
        for (int day = 1; day < days; day++) {
            double price = prices[day * stocks + stock];
            if (price > peak) {
                peak = price;
            } else if (peak - price > deepest) {
                deepest = peak - price;
                when = day;
            }
        }
        worst[stock] = deepest;
        if (when >= 0) {
            worstDay[stock] = when;
        }
    }

    public static void describe(Problem p) {
        int days = p.size(2520, 2520, 50);
        int stocks = p.size(12000, 2000, 120);
        p.grid(stocks).testsItsIds().moves(8.0 * days * stocks);
        p.arguments(days, stocks, p.random(days * stocks, 50, 150), p.random(stocks), p.random(stocks, 0, 100));
    }
}
