package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Controls which optimizations the compiler may apply to a kernel. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GPUOptimize {
    /** Whether the optimizer runs at all. */
    boolean enabled() default true;

    /** Whether float operations may be fused and approximated, so that results can differ from the JVM's. */
    boolean fastMath() default false;

    /** Whether its receipts go to {@code jtg-journal.jsonl} where no journal is named. */
    boolean journal() default false;

    /** Whether its module and the optimizer's report go to {@code jtg-dump} where no dump folder is named. */
    boolean dumpArtifacts() default false;

    /** Has no effect. */
    boolean productionIntent() default false;

    /** Has no effect. */
    boolean vendorAdaptation() default false;

    /** Has no effect. */
    boolean resourceShaping() default false;

    /** Has no effect. */
    String profile() default "";

    /** One of {@code auto}, {@code prefer} and {@code avoid}. */
    String vectorization() default "auto";

    /** If not empty, the only families of rewrites that run, such as {@code mad-fma}. */
    String[] enabledFamilies() default {};

    /** A family that is named in both lists is disabled. */
    String[] disabledFamilies() default {};
}
