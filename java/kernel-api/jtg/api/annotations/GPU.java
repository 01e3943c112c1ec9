package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a {@code void} method as a kernel. A launch runs the method once for each work-item, which is one of the many
 * threads of a device.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface GPU {}
