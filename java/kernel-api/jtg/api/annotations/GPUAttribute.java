package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuDeviceClassTarget;
import jtg.api.GpuVendorTarget;

/** Passes an attribute, in a back end's own syntax, to the devices that match. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER})
@Repeatable(GPUAttributes.class)
public @interface GPUAttribute {
    GpuBackendTarget backend();

    GpuVendorTarget vendor() default GpuVendorTarget.ANY;

    GpuDeviceClassTarget deviceClass() default GpuDeviceClassTarget.ANY;

    String value();
}
