package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a test of a kernel, whose data are in JSON files on the class path. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
@Repeatable(GPUTests.class)
public @interface GPUTest {
    String id() default "";

    /** Such as {@code abs=1e-6, rel=1e-5}. Empty means exact. */
    String tolerance() default "";

    String[] inputs() default {};

    String[] expectedOutputs() default {};

    String[] tags() default {};

    /** Whether its result counts when a device is chosen. */
    boolean selectionProbe() default true;
}
