package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import jtg.api.GpuBackendTarget;
import jtg.api.GpuDeviceClassTarget;
import jtg.api.GpuVendorTarget;

/** Restricts the devices that may run a kernel. An empty list allows any device. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface GPUDeviceConstraint {
    GpuBackendTarget[] backends() default {};

    GpuVendorTarget[] vendors() default {};

    GpuDeviceClassTarget[] deviceClasses() default {};

    /** Such as {@code fp64} or {@code subgroups}. No device has a feature that is unknown. */
    String[] requiredFeatures() default {};
}
