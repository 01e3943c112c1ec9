/** Provides views of single elements of a global array, which is in device memory that all work-items share. */
package jtg.api.pointers.global;
