package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks an array in local memory, of which each work-group has its own copy. The array starts as zeros, and a launch
 * gives only its length.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPULocal {}
