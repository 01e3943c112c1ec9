package jtg.model.jtg.internal;

/** What the compiler sees of the launch that javac puts before a kernel's body: a dead branch. */
public final class KernelCall {
    private KernelCall() {}

    public static boolean isFromHost() {
        return false;
    }
}
