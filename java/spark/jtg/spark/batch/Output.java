package jtg.spark.batch;

/** Takes a function's results. */
public interface Output {
    /** It runs on the device. A value of the wrong class is a fault. */
    void set(int row, Object value);
}
