package jtg.internal.engine.device;

import jtg.internal.kernel.KernelMethod;
import jtg.internal.support.Message;
import jtg.internal.values.Element;
import jtg.internal.values.Layout;
import jtg.internal.values.ValueClass;
import jtg.runtime.GpuKernelParameterAccess;

/** One of a kernel's own parameters on a device, and the native memory that its argument is copied through. */
final class StagedParameter {
    /** Null for an image or a sampler. */
    final Element element;
    final boolean read;
    final boolean written;
    final boolean isLocal;
    /** Whether it is a vector, a struct or an alias that is passed by value. */
    final boolean isObject;
    final Block block;
    /** Whether a Java array is copied to the block before a run, and from it after. */
    boolean copiesIn;
    boolean copiesOut;
    long address;
    /** The bytes of a vector or struct that is passed by value, as they were last bound. */
    byte[] value;

    StagedParameter(KernelMethod kernel, int position, Message.Reader in, DeviceEngine engine) {
        Class<?> type = kernel.parameterType(position);
        isLocal = kernel.access(position) == GpuKernelParameterAccess.LOCAL;
        isObject = !type.isArray() && !type.isPrimitive() && !ValueClass.isHandle(type);
        read = in.flag();
        written = in.flag();
        Layout layout = Layout.read(in);
        element = ValueClass.isHandle(type) ? null
                : new Element(type.isArray() ? type.getComponentType() : type, layout);
        block = new Block(engine);
    }

    /** The parameter that copies this Java array: of all that are given it, the first. Null if none is. */
    static StagedParameter holderOf(Object array, StagedParameter[] parameters, Object[] arguments) {
        for (int i = 0; i < parameters.length; i++) {
            if (arguments[i] == array && parameters[i].copiesIn) {
                return parameters[i];
            }
        }
        return null;
    }
}
