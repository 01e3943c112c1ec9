/** Implements scopes, prepared launchers and method tests, and chooses the engine for each call. */
package jtg.internal.scope;
