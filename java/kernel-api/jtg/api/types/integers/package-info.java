/** Provides vectors of signed and unsigned {@code int} values, and an unsigned scalar type of that size. */
package jtg.api.types.integers;
