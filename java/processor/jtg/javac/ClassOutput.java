package jtg.javac;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import jtg.api.annotations.GPUFallbackVariant;
import jtg.internal.classes.ClassDigests;
import jtg.internal.classes.ClassFile;
import jtg.internal.compiler.CompilerOptions;
import jtg.internal.support.Message;
import jtg.internal.support.Resources;

/** Where javac puts classes. Beside each class's bundle lies a fingerprint of what it was compiled from. */
abstract class ClassOutput {
    private static final String INPUTS = ".inputs";

    /** Null if there is no such file. Here and below, a path has slashes. */
    abstract byte[] read(String path) throws IOException;

    abstract void write(String path, byte[] content) throws IOException;

    abstract void delete(String path) throws IOException;

    /** The names of the files in {@link Resources#FOLDER}. */
    abstract List<String> resources() throws IOException;

    /** Called once, when javac has written all that it will. */
    void finish() throws IOException {}

    static String pathOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private static String inputsOf(String className) {
        return Resources.FOLDER + className + INPUTS;
    }

    /** The classes that had kernels when they were last compiled. */
    List<String> kernelClasses() throws IOException {
        return resources().stream().filter(name -> name.endsWith(INPUTS))
                .map(name -> name.substring(0, name.length() - INPUTS.length())).sorted().toList();
    }

    boolean isCurrent(String className, String fingerprint) throws IOException {
        return Arrays.equals(read(inputsOf(className)), Message.utf8(fingerprint)) && hasBundle(className);
    }

    private boolean hasBundle(String className) throws IOException {
        byte[] bundle = read(Resources.bundleOf(className));
        return bundle != null && ClassDigests.isWhole(bundle);
    }

    /** The old bundle goes, so that it can never run in place of the new code. */
    void markStale(String className, CompilerOptions options) throws IOException {
        write(inputsOf(className), new byte[0]);
        delete(Resources.bundleOf(className));
        writeUnlessEmpty(Resources.optionsOf(className), options.toString());
    }

    void putBundle(String className, byte[] bundle, String fingerprint) throws IOException {
        write(Resources.bundleOf(className), bundle);
        write(inputsOf(className), Message.utf8(fingerprint));
    }

    void forget(String className) throws IOException {
        delete(Resources.bundleOf(className));
        delete(Resources.optionsOf(className));
        delete(inputsOf(className));
    }

    /** @param uncompiled the classes that there was no compiler for */
    void writeIndexes(List<String> uncompiled) throws IOException {
        StringBuilder variants = new StringBuilder();
        for (String name : kernelClasses()) {
            if (new ClassFile(read(pathOf(name))).mentions(GPUFallbackVariant.class)) {
                variants.append(name).append('\n');
            }
        }
        writeUnlessEmpty(Resources.VARIANTS, variants.toString());
        writeUnlessEmpty(Resources.UNCOMPILED, String.join("\n", uncompiled));
    }

    private void writeUnlessEmpty(String path, String text) throws IOException {
        if (text.isEmpty()) {
            delete(path);
        } else {
            write(path, Message.utf8(text));
        }
    }
}
