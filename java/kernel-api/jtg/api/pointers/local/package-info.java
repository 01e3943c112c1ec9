/** Provides views of single elements of a local array, which only the work-items of one work-group share. */
package jtg.api.pointers.local;
