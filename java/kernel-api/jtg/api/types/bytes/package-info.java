/** Provides vectors of signed and unsigned {@code byte} values, and an unsigned scalar type of that size. */
package jtg.api.types.bytes;
