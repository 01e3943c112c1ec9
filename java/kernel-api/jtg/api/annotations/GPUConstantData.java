package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a table. It changes nothing: a kernel can read any {@code static final} array. */
@Documented
@Retention(RetentionPolicy.CLASS)
public @interface GPUConstantData {}
