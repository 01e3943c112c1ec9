/** Selects a device, and prepares, runs and records launches through the native runtime. */
package jtg.internal.engine.device;
