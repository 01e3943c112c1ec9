package jtg.internal.compiler;

/**
 * What the compiler made of a kernel and the shape of its objects. See {@code GraphAnswer}.
 *
 * @param requests a list; if it is not empty, there is no bundle and no error
 * @param layout the dimensions, and the leaves of each parameter
 */
public record GraphCompilation(Compilation compilation, byte[] requests, byte[] layout) {}
