package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a {@code static final} array, initialised to null, as a table defined outside Java. */
@Documented
@Retention(RetentionPolicy.CLASS)
public @interface GPUExternConstantData {}
