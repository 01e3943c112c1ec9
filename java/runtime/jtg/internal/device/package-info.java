/**
 * The code of streams that runs on a device, and on the JVM where there is none.
 *
 * <p>A <i>task</i> is a kernel: its method {@code run} is compiled for the objects that the task holds, the user's
 * lambdas among them. So generics, boxes and interface calls cost nothing there, and a pipeline becomes one loop.
 * {@code @GPUUnchecked} vouches for the indices in one method, and not for what that calls. On {@code run} itself it
 * covers the whole kernel, so a task that calls the user's code must not have it there.
 */
package jtg.internal.device;
