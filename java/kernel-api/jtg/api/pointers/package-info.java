/**
 * Provides holders for one primitive value that is private to a work-item. A kernel passes a holder to a helper method
 * that changes the value.
 */
package jtg.api.pointers;
