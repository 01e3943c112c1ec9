/** Calls a function on a device for each row of a batch. Nothing here depends on Spark. */
package jtg.spark.batch;
