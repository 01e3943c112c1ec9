package jtg.api.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a vector class. See also {@link jtg.api.GpuVector}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface GPUVectorType {
    /** Such as {@code uint4}. */
    String openClType();

    /** The lanes' primitive type, such as {@code int}. */
    String componentType();

    /** The fields that are its lanes, in order. */
    String[] fields();

    /** The lanes that it takes up in memory; 0 means its width, or 4 for a width of 3. */
    int storageWidth() default 0;

    GPUVectorOperator[] operators() default {
        @GPUVectorOperator(method = "add", operator = "+"),
        @GPUVectorOperator(method = "sub", operator = "-"),
        @GPUVectorOperator(method = "mul", operator = "*"),
        @GPUVectorOperator(method = "div", operator = "/"),
    };
}
