package jtg.internal.kernel;

import java.lang.annotation.Annotation;
import java.util.List;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.OpenCLQualifiers;
import jtg.runtime.GpuKernelParameterAccess;

/** Reads a parameter's annotations, in javac and by reflection alike. */
public final class Parameters {
    private Parameters() {}

    public interface Annotations {
        <A extends Annotation> A find(Class<A> type);
    }

    public static GpuKernelParameterAccess accessOf(boolean isArray, Annotations annotations) {
        if (!isArray) {
            return GpuKernelParameterAccess.VALUE;
        }
        if (annotations.find(GPULocal.class) != null) {
            return GpuKernelParameterAccess.LOCAL;
        }
        GPUGlobal global = annotations.find(GPUGlobal.class);
        OpenCLQualifiers qualifiers = annotations.find(OpenCLQualifiers.class);
        boolean constant = annotations.find(GPUConstant.class) != null
                || (global != null && global.constant())
                || (qualifiers != null && List.of(qualifiers.value()).contains("const"));
        return constant ? GpuKernelParameterAccess.READ_ONLY : GpuKernelParameterAccess.READ_WRITE;
    }

    /** Whether it is a global or constant array. */
    public static boolean isShared(GpuKernelParameterAccess access) {
        return access == GpuKernelParameterAccess.READ_ONLY || access == GpuKernelParameterAccess.READ_WRITE;
    }
}
