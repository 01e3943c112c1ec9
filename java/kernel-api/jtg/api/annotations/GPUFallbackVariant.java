package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a kernel as one of several variants that have the same parameters and can replace each other. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GPUFallbackVariant {
    /** The name that they share. */
    String group();

    String id() default "";

    String compatibilityNote() default "";

    /** Among those that suit the best device, the highest wins. */
    int priority() default 0;
}
