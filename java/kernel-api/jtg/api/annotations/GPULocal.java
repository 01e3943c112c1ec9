package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An array that each group has to itself. It starts as zeros; a launch gives only its length. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPULocal {}
