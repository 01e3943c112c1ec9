// Prices of European call and put options in single precision.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

public final class BlackScholes {
    private static final float DENSITY_AT_ZERO = (float) (1 / Math.sqrt(2 * Math.PI));

    /** Polynomial for the tail of the normal distribution, highest power first. */
    private static final float[] TAIL = {1.330274429f, -1.821255978f, 1.781477937f, -0.356563782f, 0.319381530f};

    private static float normalCdf(float x) {
        float t = 1 / (1 + 0.2316419f * Math.abs(x));
        float polynomial = 0;
        for (float coefficient : TAIL) {
            polynomial = (polynomial + coefficient) * t;
        }
        float tail = DENSITY_AT_ZERO * (float) Math.exp(-x * x / 2) * polynomial;
        return x < 0 ? tail : 1 - tail;
    }

    @Launch(global = 256, tolerance = {1e-4, 2e-4}, args = """
            options = 250; rate = 0.03; spot = random 250 60 140; strike = random 250 60 140;
            years = random 250 0.25 5; volatility = random 250 0.15 0.6; call = zeros 250;
            put = zeros 250""")
    @jtg.api.annotations.GPU
    public static void kernel(int options, float rate, @GPUGlobal float[] spot, @GPUGlobal float[] strike,
                              @GPUGlobal float[] years, @GPUGlobal float[] volatility,
                              @GPUGlobal float[] call, @GPUGlobal float[] put) {
        int i = GPU.get_global_id(0);
        if (i >= options) {
            return;
        }
        float sigma = volatility[i];
        float spread = sigma * (float) Math.sqrt(years[i]);
        float d1 = ((float) Math.log(spot[i] / strike[i]) + (rate + sigma * sigma / 2) * years[i]) / spread;
        float d2 = d1 - spread;
        float discounted = strike[i] * (float) Math.exp(-rate * years[i]);
        call[i] = spot[i] * normalCdf(d1) - discounted * normalCdf(d2);
        put[i] = discounted * normalCdf(-d2) - spot[i] * normalCdf(-d1);
    }
}
