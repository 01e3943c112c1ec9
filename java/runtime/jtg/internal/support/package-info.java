/** Small utilities that depend on no other part of jtg. */
package jtg.internal.support;
