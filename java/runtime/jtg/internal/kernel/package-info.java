/** Finds a kernel by reflection, and finds, checks or compiles its bundle. */
package jtg.internal.kernel;
