package oracle;

import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** A launch of the annotated kernel. Every device must end it as the JVM does. */
@Retention(RetentionPolicy.RUNTIME)
@Repeatable(Launch.All.class)
public @interface Launch {
    int[] global();

    int[] local() default {};

    /** {@code name = value} for each parameter, between semicolons. See {@link Arguments}. */
    String args();

    /**
     * Entry points that must be among those that run the optimized kernel; alternatives are joined by
     * '|'. {@code general} means that no other may be legal. One that only another target has is ignored.
     */
    String[] entry() default {};

    /** Whether it faults. The JVM says where, but must agree that it does. */
    boolean faults() default false;

    /** For results of transcendental functions: how far they may be from the JVM's. */
    int ulps() default 0;

    /** The same for values computed from such results: a relative and an absolute error. */
    double[] tolerance() default {0, 0};

    /** Whether it computes with subnormals, which excuses a device that flushes them. */
    boolean subnormals() default false;

    /**
     * The method that the JVM runs instead. Java has no slices, so where an argument is one, this
     * method is given the whole array and adds the offset itself.
     */
    String twin() default "";

    @Retention(RetentionPolicy.RUNTIME)
    @interface All {
        Launch[] value();
    }
}
