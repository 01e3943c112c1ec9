/** Provides vectors of signed and unsigned {@code long} values, and an unsigned scalar type of that size. */
package jtg.api.types.longs;
