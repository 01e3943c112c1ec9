package jtg.spark.batch;

/** Why the JVM must call a function itself. The message is a clause that starts in lower case. */
public final class Unsuitable extends Exception {
    private static final long serialVersionUID = 1;

    public Unsuitable(String reason) {
        super(reason, null, false, false);
    }
}
