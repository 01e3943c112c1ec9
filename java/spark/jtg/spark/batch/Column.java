package jtg.spark.batch;

/** The host's memory for a batch's values of one parameter, or for its results. */
public interface Column {
    /** Makes room for so many rows. The values are lost. */
    void reserve(int rows);

    boolean owns(Object array);
}
