/** Provides views of single elements of a constant array, which is in device memory that a kernel only reads. */
package jtg.api.pointers.constant;
