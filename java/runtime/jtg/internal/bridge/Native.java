package jtg.internal.bridge;

import java.nio.ByteBuffer;
import jtg.internal.Services;

/** The functions of java/native. They trust their handles, addresses and sizes, so callers check those first. */
public final class Native {
    private Native() {}

    public static native long share(long handle);

    public static native void release(long handle);

    /** Has it released when the library is unloaded, unless {@link #releaseOrphan} comes first. */
    public static native void adoptOrphan(long handle);

    public static native void releaseOrphan(long handle);

    public static native long decode(byte[] bundle);

    public static native boolean hasKernel(long bundle, byte[] kernel);

    /** Gives the kernel's fallback group and its OpenCL C. */
    public static native byte[] describe(long bundle, byte[] kernel);

    /** Gives whether each parameter is read, and whether it is written. */
    public static native byte[] uses(long bundle, byte[] kernel);

    /** Gives the compiler's estimates for the bundle's only kernel. */
    public static native byte[] analysis(long bundle);

    /** Joins those of the encoded bundles that have a variant of the group. */
    public static native long gather(byte[] bundles, byte[] group);

    public static native byte[] devices();

    /** Here and in {@link #open}, the bundle may be zero. */
    public static native byte[] explain(byte[] options, Services services, long bundle, byte[] kernel);

    public static native long open(byte[] options, Services services, long bundle, byte[] kernel);

    public static native byte[] device(long context);

    public static native byte[] tests(long bundle, byte[] kernel);

    /** Gives what is wrong with it, and then the fixture if nothing is. */
    public static native byte[] fixture(long bundle, byte[] request, Services services);

    /** The request ends with the values that a reference has left. */
    public static native byte[] checkOutputs(long bundle, byte[] request, Services services);

    public static native byte[] runTest(long context, long bundle, byte[] request, Services services);

    /** Here and below, the caller is {@link Background#caller}. */
    public static native void finish(long caller, long context);

    /** Gives a list of all undelivered faults. */
    public static native long drain(long context);

    /** Null after the last. */
    public static native Throwable errorAt(long errors, int position);

    public static native long mark(long caller, long context);

    public static native boolean isDone(long event);

    public static native void await(long caller, long event);

    public static native long record(long context, long[] steps, byte[] options);

    /** The places are pairs of a launch and a parameter. The type is a {@code jtg::ScalarType}. */
    public static native void setPlaces(long recording, long[] places, int type, long bits);

    public static native int countKernels(long recording);

    public static native void replay(long caller, long recording, boolean wait);

    public static native long loadKernel(long context, long bundle, byte[] kernel);

    public static native byte[] parameters(long kernel);

    public static native long prepare(long kernel, long[] words);

    public static native void rebind(long launch, long kernel, long[] words);

    public static native void run(long caller, long launch);

    /** {@code lent} has the arrays that were bound with {@code LaunchWords.addressOfLent}, and null for the rest. */
    public static native void runInPlace(long caller, long launch, Object[] lent, long[] isWritten);

    /** The native library asks this while a kernel runs on the calling thread. */
    static boolean isInterrupted() {
        return Thread.currentThread().isInterrupted();
    }

    public static native long countPieces(long launch);

    public static native void keepCosts(long launch);

    public static native byte[] lastCosts(long launch);

    /** Runs the {@code Runnable}, waits, and gives the nanoseconds that the device took. */
    public static native long time(long caller, long context, Object work);

    /** Gives the driver the memory that is kept for reuse. */
    public static native void trim(long context);

    public static native boolean sharesHostMemory(long context);

    public static native void submit(long caller, long launch);

    /** The scalar type is -1 for a record. */
    public static native long allocate(long context, int scalarType, int elementSize, int length);

    public static native void transfer(long caller, long buffer, int first, int length, long address, boolean toDevice);

    public static native void copy(long caller, long to, int toFirst, long from, int fromFirst, int length);

    public static native long createImage(long context, int kind, int format, long[] sizes);

    /** The level is -1 for all. */
    public static native void transferImage(long caller, long image, int level, long address, boolean toDevice);

    public static native long allocatePinned(long context, int bytes);

    public static native long addressOfPinned(long pinned);

    public static native ByteBuffer viewOf(long address, int bytes);

    public static native long allocateBlock(long bytes);

    public static native long addressOfBlock(long block);

    public static native long addressOf(ByteBuffer direct);

    /** Copies between an array of primitives and native memory. */
    public static native void copyArray(Object array, long byteOffset, long address, long bytes, boolean toArray);

    /** Runs no constructor. */
    public static native Object allocateInstance(Class<?> type);

    /** Sets a field of such an object, even a record's, to the part or, if it is a primitive, to the bits. */
    public static native void initialize(Object object, Object field, int kind, Object part, long bits);
}
