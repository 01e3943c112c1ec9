package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a {@code static void} method as a kernel: the code of one work-item. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPU {}
