package jtg.internal.graph;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jtg.api.annotations.GPULocal;

/** A method that is compiled for the objects that it is given. If it has a receiver, that is its first argument. */
public final class GraphKernel {
    private static final String[] FIRST_NAMES = {"#0", "#1", "#2", "#3", "#4", "#5", "#6", "#7"};
    private static final Map<Class<?>, GraphKernel> OF_TASKS = new ConcurrentHashMap<>();

    final Class<?> owner;
    final String name;
    final String descriptor;
    private final boolean[] isObject;

    /** @param method only for its name and annotations */
    public GraphKernel(Class<?> owner, Method method, String descriptor) {
        this.owner = owner;
        this.descriptor = descriptor;
        name = method.getName();
        int first = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
        isObject = new boolean[first + method.getParameterCount()];
        Arrays.fill(isObject, true);
        int position = first;
        for (Parameter parameter : method.getParameters()) {
            isObject[position++] = !parameter.getType().isPrimitive() && !parameter.isAnnotationPresent(GPULocal.class)
                    && !parameter.getType().getPackageName().equals("jtg.api.images");
        }
    }

    /** The {@code run} method of one of jtg's own tasks. */
    public static GraphKernel ofTask(Object task) {
        return OF_TASKS.computeIfAbsent(task.getClass(), GraphKernel::runMethodOf);
    }

    private static GraphKernel runMethodOf(Class<?> task) {
        for (Method method : task.getDeclaredMethods()) {
            if (method.getName().equals("run")) {
                return new GraphKernel(task, method,
                        MethodType.methodType(void.class, method.getParameterTypes()).descriptorString());
            }
        }
        throw new IllegalArgumentException(task + " is no task");
    }

    boolean isObject(int position) {
        return isObject[position];
    }

    static String nameOfArgument(int position) {
        return position < FIRST_NAMES.length ? FIRST_NAMES[position] : "#" + position;
    }
}
