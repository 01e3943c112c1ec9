/** Provides vectors of {@code double} values. */
package jtg.api.types.doubles;
