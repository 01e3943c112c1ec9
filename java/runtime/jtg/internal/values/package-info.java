/** Copies primitives, vectors, structs and NIO buffers between Java objects and a device's layout. */
package jtg.internal.values;
