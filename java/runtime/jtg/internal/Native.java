package jtg.internal;

import java.nio.ByteBuffer;

/** The functions of java/native. They trust their handles, addresses and sizes, so callers check those first. */
final class Native {
    private Native() {}

    static native long share(long handle);

    static native void release(long handle);

    /** Has it released when the library is unloaded, unless {@link #releaseOrphan} comes first. */
    static native void adoptOrphan(long handle);

    static native void releaseOrphan(long handle);

    static native long decode(byte[] bundle);

    static native boolean hasKernel(long bundle, byte[] kernel);

    /** Gives the kernel's fallback group and its OpenCL C. */
    static native byte[] describe(long bundle, byte[] kernel);

    /** Gives whether each parameter is read, and whether it is written. */
    static native byte[] uses(long bundle, byte[] kernel);

    /** Gives the compiler's estimates for the bundle's only kernel. */
    static native byte[] analysis(long bundle);

    /** Joins those of the encoded bundles that have a variant of the group. */
    static native long gather(byte[] bundles, byte[] group);

    static native byte[] devices();

    /** Here and in {@link #open}, the bundle may be zero. */
    static native byte[] explain(byte[] options, Services services, long bundle, byte[] kernel);

    static native long open(byte[] options, Services services, long bundle, byte[] kernel);

    static native byte[] device(long context);

    static native byte[] tests(long bundle, byte[] kernel);

    /** Gives what is wrong with it, and then the fixture if nothing is. */
    static native byte[] fixture(long bundle, byte[] request, Services services);

    /** The request ends with the values that a reference has left. */
    static native byte[] checkOutputs(long bundle, byte[] request, Services services);

    static native byte[] runTest(long context, long bundle, byte[] request, Services services);

    /** Here and below, the caller is {@link Background#caller}. */
    static native void finish(long caller, long context);

    /** Gives a list of all undelivered faults. */
    static native long drain(long context);

    /** Null after the last. */
    static native Throwable errorAt(long errors, int position);

    static native long mark(long caller, long context);

    static native boolean isDone(long event);

    static native void await(long caller, long event);

    static native long record(long context, long[] steps, byte[] options);

    /** The places are pairs of a launch and a parameter. The type is a {@code jtg::ScalarType}. */
    static native void setPlaces(long recording, long[] places, int type, long bits);

    static native int countKernels(long recording);

    static native void replay(long caller, long recording, boolean wait);

    static native long loadKernel(long context, long bundle, byte[] kernel);

    static native byte[] parameters(long kernel);

    static native long prepare(long kernel, long[] words);

    static native void rebind(long launch, long kernel, long[] words);

    static native void run(long caller, long launch);

    /** {@code lent} has the arrays that were bound with {@link LaunchWords#addressOfLent}, and null for the rest. */
    static native void runInPlace(long caller, long launch, Object[] lent, long[] isWritten);

    /** The native library asks this while a kernel runs on the calling thread. */
    static boolean isInterrupted() {
        return Thread.currentThread().isInterrupted();
    }

    static native long countPieces(long launch);

    static native void keepCosts(long launch);

    static native byte[] lastCosts(long launch);

    /** Runs the {@code Runnable}, waits, and gives the nanoseconds that the device took. */
    static native long time(long caller, long context, Object work);

    /** Gives the driver the memory that is kept for reuse. */
    static native void trim(long context);

    static native boolean sharesHostMemory(long context);

    static native void submit(long caller, long launch);

    /** The scalar type is -1 for a record. */
    static native long allocate(long context, int scalarType, int elementSize, int length);

    static native void transfer(long caller, long buffer, int first, int length, long address, boolean toDevice);

    static native void copy(long caller, long to, int toFirst, long from, int fromFirst, int length);

    static native long createImage(long context, int kind, int format, long[] sizes);

    /** The level is -1 for all. */
    static native void transferImage(long caller, long image, int level, long address, boolean toDevice);

    static native long allocatePinned(long context, int bytes);

    static native long addressOfPinned(long pinned);

    static native ByteBuffer viewOf(long address, int bytes);

    static native long allocateBlock(long bytes);

    static native long addressOfBlock(long block);

    static native long addressOf(ByteBuffer direct);

    /** Copies between an array of primitives and native memory. */
    static native void copyArray(Object array, long byteOffset, long address, long bytes, boolean toArray);

    /** Runs no constructor. */
    static native Object allocateInstance(Class<?> type);

    /** Sets a field of such an object, even a record's, to the part or, if it is a primitive, to the bits. */
    static native void initialize(Object object, Object field, int kind, Object part, long bits);
}
