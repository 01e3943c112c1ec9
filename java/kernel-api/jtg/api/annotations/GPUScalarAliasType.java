package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import jtg.api.GpuBackendTarget;

/** Declares a class that is passed and stored as its one field, {@code value}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface GPUScalarAliasType {
    /** Such as {@code uint}. */
    String backendType();

    /** The primitive type of {@code value}. */
    String valueType();

    GpuBackendTarget[] backends() default {GpuBackendTarget.OPENCL};
}
