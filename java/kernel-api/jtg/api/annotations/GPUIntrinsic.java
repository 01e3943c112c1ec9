package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import jtg.api.GpuBackendTarget;

/** Replaces each call of a method on a device with a function, a template or an operator of OpenCL C. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GPUIntrinsic {
    /** The function to call. */
    String name() default "";

    /** An expression in which {@code {0}}, {@code {1}}... and {@code {this}} are the operands. */
    String code() default "";

    /** The operator to apply to the operands. */
    String operator() default "";

    GpuBackendTarget[] backends() default {GpuBackendTarget.OPENCL};
}
