package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says which operator a method of a pointer class stands for. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({})
public @interface GPUPointerOperator {
    String method();

    String operator();
}
