package jtg.internal.kernel;

import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.annotations.GPU;
import jtg.api.images.Image;
import jtg.internal.Errors;
import jtg.internal.classes.IdScan;
import jtg.internal.classes.Names;
import jtg.internal.graph.GraphKernel;
import jtg.internal.support.Resources;
import jtg.internal.values.Layout;
import jtg.internal.values.ManagedBuffer;
import jtg.internal.values.ValueClass;
import jtg.runtime.GpuKernelDescriptor;
import jtg.runtime.GpuKernelParameterAccess;
import jtg.runtime.GpuKernelParameterDescriptor;
import jtg.runtime.GpuRuntimeBackendUnavailableException;
import jtg.runtime.GpuRuntimeBundleException;
import jtg.runtime.GpuRuntimeException;
import jtg.runtime.GpuRuntimeMethodVariantSelectionException;

/** A kernel as reflection shows it, which is all that the JVM scope needs, and its bundle once a device does. */
public final class KernelMethod implements GpuKernelDescriptor {
    /** A class's kernels, by their names and descriptors. */
    private static final ClassValue<Map<String, KernelMethod>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, KernelMethod> computeValue(Class<?> owner) {
            List<Method> methods = Stream.of(DeclaredMethods.of(owner))
                    .filter(method -> method.isAnnotationPresent(GPU.class) && !method.isBridge())
                    .toList();
            Map<String, KernelMethod> kernels = new TreeMap<>();
            for (Method method : methods) {
                boolean overloaded =
                        methods.stream().filter(other -> other.getName().equals(method.getName())).count() > 1;
                String descriptor = MethodType.methodType(void.class, method.getParameterTypes()).descriptorString();
                kernels.put(method.getName() + descriptor, new KernelMethod(owner, method, descriptor, overloaded));
            }
            return kernels;
        }
    };

    public final Class<?> owner;
    /** Only for its name and annotations, since it may be of a {@link DeclaredMethods copy} of the owner. */
    public final Method method;
    final String descriptor;
    public final boolean hasImagesOrSamplers;
    private final String name;
    /** Those of its arguments, which start with the receiver if it has one. */
    private final Class<?>[] types;
    private final boolean isStatic;
    private final boolean[] isLive;
    /** The same, with boxes for primitives. */
    private final Class<?>[] boxes;
    private final List<GpuKernelParameterDescriptor> parameters;
    private Compiled compiled;
    private GraphKernel forGraphs;
    private IdScan scan;
    private volatile ParameterUses uses;

    private KernelMethod(Class<?> owner, Method method, String descriptor, boolean overloaded) {
        this.owner = owner;
        this.method = method;
        this.descriptor = descriptor;
        isStatic = Modifier.isStatic(method.getModifiers());
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
        types = (isStatic ? type : type.insertParameterTypes(0, owner)).parameterArray();
        isLive = new boolean[types.length];
        for (int i = 0; i < types.length; i++) {
            isLive[i] = i == 0 && !isStatic || ValueClass.isLive(types[i]);
        }
        hasImagesOrSamplers = Stream.of(types).anyMatch(ValueClass::isHandle);
        boxes = MethodType.methodType(void.class, types).wrap().parameterArray();
        name = owner.getName() + "." + (overloaded ? spelling() : method.getName());
        parameters = Stream.concat(
                Stream.of(new GpuKernelParameterDescriptor("this", owner.getTypeName(), GpuKernelParameterAccess.VALUE))
                        .filter(receiver -> !isStatic),
                Stream.of(method.getParameters()).map(KernelMethod::describe)).toList();
    }

    private static GpuKernelParameterDescriptor describe(Parameter parameter) {
        Class<?> type = parameter.getType();
        return new GpuKernelParameterDescriptor(
                parameter.getName(), type.getTypeName(), Parameters.accessOf(type.isArray(), parameter::getAnnotation));
    }

    private String spelling() {
        return Stream.of(types).skip(isStatic ? 0 : 1).map(Class::getTypeName)
                .collect(joining(",", method.getName() + "(", ")"));
    }

    public static KernelMethod withSignature(Class<?> owner, String signature) {
        KernelMethod kernel = DECLARED.get(owner).get(signature);
        if (kernel != null) {
            return kernel;
        }
        // Shading moves the classes of parameters, but leaves a signature in a string as it was.
        List<String> alike = DECLARED.get(owner).keySet().stream()
                .filter(other -> Names.withoutPackages(other).equals(Names.withoutPackages(signature))).toList();
        if (alike.size() != 1) {
            throw Errors.invocation("kernel-not-found", owner.getName() + " has no kernel " + signature,
                    "compile the kernel and its callers again, without the launchers of an earlier build");
        }
        return DECLARED.get(owner).get(alike.get(0));
    }

    public static KernelMethod named(Class<?> owner, String name) {
        return find(owner, name, kernel -> true);
    }

    /** By its name in its bundle. */
    public static KernelMethod qualified(String name, ClassLoader loader) {
        int dot = name.lastIndexOf('.', name.contains("(") ? name.indexOf('(') : name.length());
        String owner = name.substring(0, dot);
        try {
            return named(Class.forName(owner, false, loader), name.substring(dot + 1));
        } catch (ClassNotFoundException absent) {
            throw Errors.invocation("kernel-not-found", "the class " + owner + " is not on the class path", "");
        }
    }

    /** The arguments matter only where the name is overloaded. */
    public static KernelMethod taking(Class<?> owner, String name, Object[] arguments) {
        Object[] given = asGiven(arguments);
        return find(owner, name, kernel -> given.length == kernel.types.length
                && IntStream.range(0, given.length).allMatch(i -> kernel.accepts(i, given[i])));
    }

    private static KernelMethod find(Class<?> owner, String name, Predicate<KernelMethod> tieBreak) {
        List<KernelMethod> all = List.copyOf(DECLARED.get(Objects.requireNonNull(owner, "owner")).values());
        List<KernelMethod> named = all.stream()
                .filter(kernel -> kernel.method.getName().equals(name) || kernel.spelling().equals(name)).toList();
        List<KernelMethod> found = named.size() == 1 ? named : named.stream().filter(tieBreak).toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        throw Errors.invocation(named.isEmpty() ? "kernel-not-found" : "kernel-ambiguous",
                owner.getName() + (named.isEmpty() ? " has no kernel" : " has several kernels")
                        + " named '" + name + "'",
                all.isEmpty() ? "mark a void method with @GPU"
                        : all.stream().map(KernelMethod::spelling).collect(joining(", ", "name one of: ", "")));
    }

    /** Java passes a lone null, or a lone array of objects, as if it were the list of arguments. */
    public static Object[] asGiven(Object[] arguments) {
        return arguments != null && arguments.getClass() == Object[].class ? arguments : new Object[] {arguments};
    }

    @Override
    public String kernelName() {
        return name;
    }

    @Override
    public String kernelResource() {
        return Resources.bundleOf(owner.getName());
    }

    @Override
    public String kernelSource() {
        try {
            return isLate() ? "" : compiled().openClSource;
        } catch (GpuRuntimeBackendUnavailableException | GpuRuntimeBundleException
                | GpuRuntimeMethodVariantSelectionException unreadable) {
            return ""; // A launcher must load where only the JVM scope works. A launch on a device reports it.
        }
    }

    @Override
    public List<GpuKernelParameterDescriptor> parameterDescriptors() {
        return parameters;
    }

    @Override
    public String toString() {
        return name;
    }

    public Class<?> parameterType(int position) {
        return types[position];
    }

    public int parameterCount() {
        return types.length;
    }

    public GpuKernelParameterAccess access(int position) {
        return parameters.get(position).access();
    }

    public boolean isShared(int position) {
        return Parameters.isShared(access(position)) && !isLive[position];
    }

    /** Whether the argument is passed as it is, since it has no layout to copy it by. */
    public boolean isLive(int position) {
        return isLive[position];
    }

    public boolean hasReceiver() {
        return !isStatic;
    }

    /** A launcher runs this very method, where a call in Java would run an override of it. */
    public void checkNotOverridden(Object[] arguments) {
        if (isStatic || Modifier.isPrivate(method.getModifiers()) || arguments == null || arguments.length == 0
                || !owner.isInstance(arguments[0])) {
            return;
        }
        for (Class<?> type = arguments[0].getClass(); type != owner && type != null; type = type.getSuperclass()) {
            for (Method other : DeclaredMethods.of(type)) {
                if (other.getName().equals(method.getName()) && descriptor.equals(
                        MethodType.methodType(void.class, other.getParameterTypes()).descriptorString())) {
                    throw refuse(0, "argument-type-mismatch", "is a " + type.getName() + ", which overrides " + name,
                            "call the method itself, or use the launcher of that class");
                }
            }
        }
    }

    /** Whether it is compiled for the objects of each call, and so is in no bundle. */
    public boolean isLate() {
        return IntStream.range(0, types.length).anyMatch(this::isLive) || !Compiled.isInBundle(owner, name);
    }

    public synchronized GraphKernel forGraphs() {
        if (forGraphs == null) {
            forGraphs = new GraphKernel(owner, method, descriptor);
        }
        return forGraphs;
    }

    public synchronized IdScan scan() {
        if (scan == null) {
            scan = new IdScan(owner, method.getName(), descriptor);
        }
        return scan;
    }

    public boolean writesImage(int position) {
        return Image.class.isAssignableFrom(types[position]) && types[position].getName().endsWith("WriteOnly");
    }

    public synchronized Compiled compiled() {
        if (compiled == null) {
            compiled = new Compiled(owner, name);
        }
        return compiled;
    }

    public ParameterUses uses() {
        if (uses == null) {
            uses = ParameterUses.of(this);
        }
        return uses;
    }

    /** The method itself, which takes its arguments in an {@code Object[]}. */
    public MethodHandle body() {
        Module jtg = KernelMethod.class.getModule().addReads(owner.getModule());
        try {
            // A public kernel's package need only be exported.
            MethodHandles.Lookup lookup = owner.getModule().isOpen(owner.getPackageName(), jtg)
                    ? MethodHandles.privateLookupIn(owner, MethodHandles.lookup()) : MethodHandles.lookup();
            MethodType type = MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
            MethodHandle handle = isStatic ? lookup.findStatic(owner, method.getName(), type)
                    : lookup.lookupClass() == owner ? lookup.findSpecial(owner, method.getName(), type, owner)
                    : lookup.findVirtual(owner, method.getName(), type);
            return handle.asFixedArity().asSpreader(Object[].class, types.length);
        } catch (IllegalAccessException closed) {
            throw Errors.notOpen(name, owner);
        } catch (NoSuchMethodException missing) {
            throw Layout.mismatch(name);
        }
    }

    public void checkCount(Object[] arguments, int expected) {
        if (arguments.length != expected) {
            throw Errors.invocation("argument-count-mismatch",
                    "the call takes " + expected + " arguments, but was given " + arguments.length,
                    parameters.stream().map(parameter -> parameter.javaType() + " " + parameter.name())
                            .collect(joining(", ", "the kernel is " + method.getName() + "(", ")")));
        }
    }

    private boolean accepts(int position, Object argument) {
        if (isLive[position]) {
            return argument == null ? position > 0 || isStatic : types[position].isInstance(argument);
        }
        if (argument instanceof ManagedBuffer<?> buffer) {
            return isShared(position) && buffer.arrayType() == types[position];
        }
        return argument instanceof ByteBuffer
                ? isShared(position)
                : argument != null && argument.getClass() == boxes[position];
    }

    /** The native runtime knows a struct only by its size, and the JVM scope does not ask it. */
    public void check(int position, Object argument) {
        if (argument == null && !accepts(position, null)) {
            throw refuse(position, "argument-null", "was given null", "");
        }
        if (!accepts(position, argument)) {
            throw refuse(position, "argument-type-mismatch", "is " + types[position].getTypeName() + ", but was given "
                    + (argument instanceof ManagedBuffer<?> ? argument : argument.getClass().getTypeName()), "");
        }
        if (argument instanceof ByteBuffer bytes && !isLive[position]) {
            if (!bytes.isDirect()) {
                throw refuse(position, "argument-not-direct", "was given a ByteBuffer that is not direct",
                        "use ByteBuffer.allocateDirect, or pass an array");
            }
            if (bytes.order() != ByteOrder.nativeOrder() && types[position] != byte[].class
                    && types[position] != boolean[].class) {
                throw refuse(position, "argument-byte-order", "was given a " + bytes.order() + " ByteBuffer",
                        "fill it after order(ByteOrder.nativeOrder())");
            }
        }
    }

    /** The elements in an argument for a global array, where no device gives their layout. */
    public int lengthOf(int position, Object argument) {
        if (argument instanceof ByteBuffer bytes) {
            Class<?> element = parameterType(position).getComponentType();
            if (!element.isPrimitive()) {
                throw refuse(position, "argument-type-mismatch", "holds objects, which have no bytes on the JVM",
                        "pass an array or a GpuBuffer");
            }
            return lengthOf(position, bytes.remaining(), Layout.of(element).size());
        }
        return argument instanceof ManagedBuffer<?> buffer ? buffer.length() : Array.getLength(argument);
    }

    /** The elements in a ByteBuffer's remaining bytes. */
    public int lengthOf(int position, int remaining, int elementSize) {
        if (remaining < 0 || remaining % elementSize != 0) {
            throw refuse(position, "argument-type-mismatch", "has elements of " + elementSize
                    + " bytes, but was given a ByteBuffer with " + remaining + " remaining", "");
        }
        return remaining / elementSize;
    }

    public GpuRuntimeException refuse(int position, String blocker, String problem, String help) {
        return Errors.invocation(blocker, "parameter '" + parameters.get(position).name() + "' " + problem, help);
    }
}
