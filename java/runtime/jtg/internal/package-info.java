/**
 * The classes that compiled kernels and native code know by name, which therefore cannot move. The package is exported
 * only for generated code, and is no API.
 */
package jtg.internal;
