package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How far the compiler may go with a kernel. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GPUOptimize {
    boolean enabled() default true;

    /** Whether float operations may be fused, so that results can differ from the JVM's. */
    boolean fastMath() default false;

    boolean journal() default false;

    boolean dumpArtifacts() default false;

    boolean productionIntent() default false;

    boolean vendorAdaptation() default false;

    boolean resourceShaping() default false;

    String profile() default "";

    /** One of {@code auto}, {@code prefer} and {@code avoid}. */
    String vectorization() default "auto";

    String[] enabledFamilies() default {};

    /** A family that is named in both lists is disabled. */
    String[] disabledFamilies() default {};
}
