/** Provides vectors of signed and unsigned {@code short} values, and an unsigned scalar type of that size. */
package jtg.api.types.shorts;
