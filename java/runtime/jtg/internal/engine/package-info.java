/** What the JVM and a device share: the engine's interface, buffers, images, bound arguments and grids. */
package jtg.internal.engine;
