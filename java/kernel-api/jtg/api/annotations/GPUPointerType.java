package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import jtg.api.GpuBackendTarget;

/** Declares a pointer class, whose field {@code value} is what it points at. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface GPUPointerType {
    /** The primitive type of {@code value}. */
    String valueType();

    GPUPointerAddressSpace addressSpace() default GPUPointerAddressSpace.PRIVATE;

    GpuBackendTarget[] backends() default {GpuBackendTarget.OPENCL};

    GPUPointerOperator[] operators() default {
        @GPUPointerOperator(method = "add", operator = "+"),
        @GPUPointerOperator(method = "sub", operator = "-"),
    };
}
