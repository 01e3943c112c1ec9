package jtg.spark.batch;

/** The values of one of a function's parameters. */
public interface Input {
    /** It runs on the device, where a box costs nothing. */
    Object get(int row);
}
