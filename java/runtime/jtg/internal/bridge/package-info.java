/** Loads the native library, owns its objects, and tells it which thread is calling. */
package jtg.internal.bridge;
