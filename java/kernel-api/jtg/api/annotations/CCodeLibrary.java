package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import jtg.api.GpuBackendTarget;

/** Marks a class of helpers. It changes nothing: any class on the class path may hold them. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface CCodeLibrary {
    GpuBackendTarget[] backends() default {GpuBackendTarget.OPENCL};
}
