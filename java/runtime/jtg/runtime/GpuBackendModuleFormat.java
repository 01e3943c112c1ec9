package jtg.runtime;

/** Names a format of compiled kernel code that a back end can load. */
public enum GpuBackendModuleFormat {
    OPENCL_C("opencl-c"),
    PTX("ptx"),
    CUBIN("cubin"),
    FATBIN("fatbin"),
    SPIR_V("spir-v"),
    CPU("cpu");

    private final String key;

    GpuBackendModuleFormat(String key) {
        this.key = key;
    }

    /** Returns the name that the runtime uses for the format, such as {@code spir-v}. */
    public String key() {
        return key;
    }
}
