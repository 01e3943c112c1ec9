package jtg.model.java.util.function;

/** It is here so that its supertype is known. */
public interface BinaryOperator<T> extends BiFunction<T, T, T> {}
