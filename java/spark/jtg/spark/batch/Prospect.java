package jtg.spark.batch;

/**
 * What a device might have saved on the rows that the JVM has run. Nobody knows how many rows are still to come, so the
 * device gets a try once that saving would have paid for one. The stage's own pace bounds the saving for nothing, and
 * only where that bound is large is the function itself sampled. Times are in nanoseconds.
 */
final class Prospect {
    /** A sample leaves Spark's generated loop a little slower for good, so that loop's warm-up must not cause one. */
    private static final double WORTH_A_FIRST_SAMPLE = 5e8;
    /** Of one query. */
    private static final double WORTH_A_SAMPLE = 1e8;
    /** A new executor takes about so long to compile and warm up. Before that, a cheap function still looks dear. */
    private static final double WORTH_A_TRY = 1.5e9;

    private final double overhead;
    private final double price;
    /** What earlier queries might have saved, by their samples and by their pace. */
    private final double credit;
    private final double creditByPace;
    private boolean isNewCode;
    private long rows;
    private long nanos;
    private double sample;
    private double sampleBefore;
    private long nextSampleAt;

    /** @param overhead the least that a row takes in a batch */
    Prospect(double overhead) {
        this(overhead, WORTH_A_TRY, 0, 0);
        isNewCode = true;
    }

    private Prospect(double overhead, double price, double credit, double creditByPace) {
        this.overhead = overhead;
        this.price = price;
        this.credit = credit;
        this.creditByPace = creditByPace;
    }

    Prospect forNextQuery() {
        return new Prospect(overhead, price, credit + savingAt(Math.min(sample, sampleBefore), 0),
                Math.max(0, creditByPace + nanos - rows * overhead));
    }

    Prospect afterLoss() {
        return new Prospect(overhead, 4 * price, 0, 0);
    }

    Prospect afterWin() {
        return new Prospect(overhead, WORTH_A_TRY, 0, 0);
    }

    /** The time is that of the whole stage. */
    void pass(long moreRows, long moreNanos) {
        rows += moreRows;
        nanos += moreNanos;
    }

    /** Takes the function's time for one row. */
    void addSample(double time) {
        sampleBefore = sample;
        sample = time;
        nextSampleAt = 2 * nanos + 1;
        isNewCode = false;
    }

    /** A batch that cannot be stopped halfway is sampled first if nothing is known, since it might take minutes. */
    boolean wantsSample(int coming) {
        boolean isDue = nanos >= nextSampleAt && rows > 0
                && savingAt(pace(), coming) >= Math.max(WORTH_A_SAMPLE, WORTH_A_FIRST_SAMPLE - creditByPace);
        return isDue || isNewCode && coming > 0 || credit + savingAt(sample, coming) >= price;
    }

    /** Two samples must agree. */
    boolean isWorthATry(int coming) {
        return credit + savingAt(Math.min(sample, sampleBefore), coming) >= price;
    }

    /** Whether the JVM would finish so many rows before the compiler does. */
    boolean isQuickWith(int coming) {
        return coming * sample < WORTH_A_TRY;
    }

    private double pace() {
        return rows == 0 ? Double.POSITIVE_INFINITY : (double) nanos / rows;
    }

    private double savingAt(double time, int coming) {
        return (rows + coming) * Math.max(0, Math.min(time, pace()) - overhead);
    }
}
