/**
 * Provides the annotations that declare explicit kernels, their parameters and their data types.
 * {@link jtg.api.annotations.GPU} marks a kernel, and most kernels need no other annotation.
 */
package jtg.api.annotations;
