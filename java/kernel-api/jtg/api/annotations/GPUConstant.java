package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks an array in device memory that the kernel only reads. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPUConstant {}
