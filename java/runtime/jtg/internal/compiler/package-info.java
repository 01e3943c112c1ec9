/** Runs the compiler, for javac's processor and for a program whose bundle is missing or stale. */
package jtg.internal.compiler;
