/** Runs kernels on the JVM, with no need for the native library. */
package jtg.internal.engine.jvm;
