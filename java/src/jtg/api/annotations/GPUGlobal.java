package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An array in device memory, shared by all work-items. Arrays are global unless marked otherwise. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface GPUGlobal {
    /** Whether the kernel is forbidden to write the array. */
    boolean constant() default false;
}
