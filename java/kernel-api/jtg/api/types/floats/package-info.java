/** Provides vectors of {@code float} values. */
package jtg.api.types.floats;
