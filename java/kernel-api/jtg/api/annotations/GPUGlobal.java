package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An array in device memory, shared by all work-items. Unmarked arrays are global too. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPUGlobal {
    /** Whether the kernel is forbidden to write the array. */
    boolean constant() default false;
}
