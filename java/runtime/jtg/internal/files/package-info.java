/** The files that jtg keeps for a user: its own native programs, and bundles. */
package jtg.internal.files;
