/**
 * Describes the objects that a kernel is called with, has the kernel compiled for their shape, and turns their leaves
 * into its arguments. lib/import/program/ObjectGraph.h defines the terms.
 */
package jtg.internal.graph;
