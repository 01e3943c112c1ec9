package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import jtg.api.GpuBackendTarget;

/**
 * Marks a helper method, or gives a {@code native} helper a body in OpenCL C. A helper that is written in Java needs no
 * annotation.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
public @interface CCode {
    boolean inline() default false;

    /** The body of an OpenCL C function that has the method's parameters. It is not checked. */
    String code() default "";

    /** The least version that the helper needs, such as {@code OpenCL_2_1}. */
    String support() default "";

    /** The helper, of the same class and signature, that runs below that version. */
    String callback() default "";

    GpuBackendTarget[] backends() default {GpuBackendTarget.OPENCL};
}
