package jtg.spark.batch;

/**
 * Whether a function's batches go to the device or to the JVM. It starts on the JVM, and moves once its
 * {@link Prospect} is good. From then on some batches are trials, which time both. They get ever rarer, and never end,
 * since the JIT and the data change the answer. An executor's tasks share one of these. Times are in nanoseconds.
 */
public final class Trials {
    /** What to do with a batch. */
    public enum Choice {
        JVM,
        /** Time some of its rows on the JVM, and ask again. */
        SAMPLE,
        /** Run it on the device, which compiles the function. */
        FIRST,
        DEVICE,
        /** Run it on the device, and time both. */
        TRIAL
    }

    private enum Place { JVM, MOVING, DEVICE }

    /** Until then, the JIT has not compiled the code that fills a batch. */
    private static final long WARM_UP = 100_000_000;

    private Prospect prospect;
    private Place place = Place.JVM;
    private Recent onDevice = new Recent();
    private Recent onJvm = new Recent();
    private long batches;
    private long nextTrial;
    private long nanosOnDevice;

    /** @param overhead the least that a row takes in a batch */
    public Trials(double overhead) {
        prospect = new Prospect(overhead);
    }

    private Trials(Prospect prospect, Place place) {
        this.prospect = prospect;
        this.place = place;
    }

    /** The same code may be given other data or captured values, so all times are taken again. */
    public synchronized Trials forNextQuery() {
        return new Trials(prospect.forNextQuery(), place == Place.DEVICE ? Place.DEVICE : Place.JVM);
    }

    /**
     * Each choice but a sample must be followed by {@link #finish}.
     *
     * @param coming the batch's rows, or 0 if the JVM would take only a few before the next choice
     */
    public synchronized Choice next(int coming) {
        if (place == Place.DEVICE) {
            if (batches++ < nextTrial) {
                return Choice.DEVICE;
            }
            nextTrial = batches + batches / 2;
            return Choice.TRIAL;
        }
        if (place == Place.MOVING) {
            return prospect.isQuickWith(coming) ? Choice.JVM : Choice.DEVICE;
        }
        if (prospect.isWorthATry(coming)) {
            place = Place.MOVING;
            return Choice.FIRST;
        }
        return prospect.wantsSample(coming) ? Choice.SAMPLE : Choice.JVM;
    }

    /** The time is that of the whole stage since the choice. */
    public synchronized void finish(Choice choice, long rows, long nanos) {
        switch (choice) {
            case JVM, SAMPLE -> prospect.pass(rows, nanos);
            case FIRST -> startOnDevice();
            default -> nanosOnDevice += nanos;
        }
    }

    private void startOnDevice() {
        place = Place.DEVICE;
        onDevice = new Recent();
        onJvm = new Recent();
        batches = 0;
        nextTrial = 0;
        nanosOnDevice = 0;
    }

    /** Takes the JVM's time for each row. */
    public synchronized void recordSample(double jvm) {
        prospect.addSample(jvm);
    }

    /** Takes a trial's times for each row, and tells whether the function now goes back to the JVM. */
    public synchronized boolean record(double device, double jvm) {
        onDevice.add(device);
        onJvm.add(jvm);
        if (place != Place.DEVICE || !onDevice.isFull() || nanosOnDevice < WARM_UP) {
            return false;
        }
        if (onJvm.least() < onDevice.least()) {
            return lose();
        }
        prospect = prospect.afterWin();
        return false;
    }

    /** The same for a trial whose batch the device could not run. */
    public synchronized boolean recordFailure() {
        onDevice.add(Double.POSITIVE_INFINITY);
        return place == Place.DEVICE && onDevice.isFull() && onDevice.least() == Double.POSITIVE_INFINITY && lose();
    }

    private boolean lose() {
        place = Place.JVM;
        prospect = prospect.afterLoss();
        return true;
    }

    /** A clause for the log. */
    public synchronized String describeTimes() {
        return "a row takes " + Math.round(onJvm.least()) + " ns on the JVM, and " + Math.round(onDevice.least())
                + " ns in a batch";
    }
}
