package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks an array in device memory that all work-items share. An array without an annotation is global too. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPUGlobal {
    /** Whether the kernel is forbidden to write the array. */
    boolean constant() default false;
}
