package jtg.internal.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jtg.internal.asm.ClassWriter;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.MethodNode;
import jtg.internal.classes.ClassFile;

/**
 * Reflection lists a class's methods only if it can load every class in all their signatures, though the JVM runs the
 * class without those. Then this lists the methods of a copy of the class, which has nothing but the declarations of
 * its methods whose classes are present. They have the names and annotations of the originals, and cannot be
 * called.
 */
final class DeclaredMethods {
    private DeclaredMethods() {}

    static Method[] of(Class<?> owner) {
        try {
            return owner.getDeclaredMethods();
        } catch (LinkageError absent) {
            try (InputStream file = owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
                if (file != null) {
                    byte[] copy = copyOf(new ClassFile(file.readAllBytes()).parse(), owner.getClassLoader());
                    return new Definer(owner.getClassLoader()).define(copy).getDeclaredMethods();
                }
            } catch (IOException unreadable) {
                absent.addSuppressed(unreadable);
            }
            throw absent;
        }
    }

    private static final class Definer extends ClassLoader {
        Definer(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    /** It has the methods that may be kernels, as native ones. */
    private static byte[] copyOf(ClassNode original, ClassLoader loader) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(original.version, Modifier.FINAL, original.name, null, "java/lang/Object", null);
        for (MethodNode method : original.methods) {
            if (!Modifier.isAbstract(method.access) && !method.name.startsWith("<") && canLoad(method.desc, loader)) {
                MethodNode copy = new MethodNode(method.access | Modifier.NATIVE, method.name, method.desc, null, null);
                copy.parameters = method.parameters;
                copy.visibleAnnotations = method.visibleAnnotations;
                copy.visibleParameterAnnotations = method.visibleParameterAnnotations;
                copy.accept(writer);
            }
        }
        return writer.toByteArray();
    }

    private static boolean canLoad(String descriptor, ClassLoader loader) {
        try {
            return descriptor.endsWith(")V") && MethodType.fromMethodDescriptorString(descriptor, loader) != null;
        } catch (TypeNotPresentException | LinkageError absent) {
            return false;
        }
    }
}
