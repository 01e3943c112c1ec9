package jtg.javac;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;
import jtg.api.annotations.GPU;
import jtg.internal.asm.tree.ClassNode;
import jtg.internal.asm.tree.MethodNode;
import jtg.internal.classes.ClassFile;
import jtg.internal.classes.OriginalName;

/**
 * Follows javac. It rewrites each kernel as its class is written, and at the end brings every bundle
 * in the output folder up to date, whether or not its kernel was among the sources.
 */
final class KernelBuild implements TaskListener {
    private final ProcessingEnvironment environment;
    /** If not, it only records the names of parameters. */
    private final boolean buildsKernels;
    private final Sources sources;
    private final BundleCompiler compiler;
    private final Outputs outputs;
    private final Set<String> analyzed = new HashSet<>();
    private final Map<String, Optional<ClassOutput>> generated = new HashMap<>();
    private final Set<String> notes = new HashSet<>();

    KernelBuild(ProcessingEnvironment environment, boolean buildsKernels) {
        this.environment = environment;
        this.buildsKernels = buildsKernels;
        sources = new Sources(environment);
        compiler = new BundleCompiler(environment, sources);
        outputs = new Outputs(environment);
    }

    @Override
    public void finished(TaskEvent event) {
        try {
            switch (event.getKind()) {
                case ANALYZE -> {
                    if (sources.add(event.getTypeElement())) {
                        analyzed.add(sources.nameOf(event.getTypeElement()));
                    }
                }
                case GENERATE -> classWritten(event);
                case COMPILATION -> updateBundles();
                default -> {}
            }
        } catch (IOException failure) {
            String message = failure.getClass() == IOException.class ? failure.getMessage() : failure.toString();
            environment.getMessager().printMessage(Diagnostic.Kind.ERROR, "jtg: " + message);
        }
    }

    private void classWritten(TaskEvent event) throws IOException {
        String name = sources.nameOf(event.getTypeElement());
        if (analyzed.isEmpty() || name.endsWith("-info")) {
            return;
        }
        boolean hasKernels = buildsKernels && sources.methodsOf(name).stream().anyMatch(Sources.Method::isKernel);
        Optional<ClassOutput> output = outputs.of(name, event, hasKernels);
        generated.put(name, output);
        if (sources.methodsOf(name).isEmpty()) {
            return;
        }
        byte[] bytes = output.isEmpty() ? null : output.get().read(ClassOutput.pathOf(name));
        ClassFile file = bytes == null ? null : new ClassFile(bytes);
        ClassNode type = file == null ? null : file.parse();
        // One that is already rewritten is an earlier build's, and this build's has gone elsewhere.
        if (type != null && OriginalName.in(type).isEmpty()) {
            output.get().delete(ClassOutput.pathOf(name)); // so that a failure leaves no kernel without its launch
            if (hasKernels) {
                output.get().markStale(name, compiler.options);
                OriginalName.insert(type);
            }
            editMethods(type, sources.methodsOf(name));
            output.get().write(ClassOutput.pathOf(name), file.rewrite(type));
        } else if (hasKernels) {
            note("javac's file manager does not give its classes back through getFileForOutput, so kernels can be "
                    + "called only through their launchers, and are compiled then");
        }
    }

    private void editMethods(ClassNode type, List<Sources.Method> declared) {
        for (MethodNode method : type.methods) {
            for (Sources.Method source : declared) {
                if (!source.signature().equals(method.name + method.desc) || source.isKernel() && !buildsKernels) {
                    continue;
                }
                if (source.isKernel()) {
                    LaunchPrologue.insert(type, method, source.line());
                }
                // javac leaves the names of parameters out unless it is asked for them.
                if (method.parameters == null) {
                    source.parameterNames().forEach(parameter -> method.visitParameter(parameter, 0));
                }
            }
        }
    }

    private void updateBundles() throws IOException {
        Set<String> refused = new HashSet<>();
        try {
            // After an error some classes are missing. What is stale stays marked for the next run.
            if (buildsKernels && generated.keySet().containsAll(analyzed)) {
                Dependencies dependencies = new Dependencies(environment, outputs.all());
                for (ClassOutput output : outputs.all()) {
                    update(output, dependencies, refused);
                }
                compiler.writeReport();
            }
        } finally {
            // A build that goes by the files' times must not take these for done.
            for (String name : refused) {
                if (generated.getOrDefault(name, Optional.empty()).isPresent()) {
                    generated.get(name).get().delete(ClassOutput.pathOf(name));
                }
            }
            for (ClassOutput output : outputs.all()) {
                output.finish();
            }
        }
    }

    private void update(ClassOutput output, Dependencies dependencies, Set<String> refused) throws IOException {
        List<String> uncompiled = new ArrayList<>();
        for (String name : output.kernelClasses()) {
            byte[] file = output.read(ClassOutput.pathOf(name));
            if (file == null || !new ClassFile(file).mentions(GPU.class)) {
                output.forget(name);
                continue;
            }
            SortedMap<String, byte[]> classes = dependencies.of(name);
            boolean isSettled = false;
            try {
                isSettled = updateBundle(output, name, classes);
                if (!isSettled && compiler.whyAbsent().isPresent()) {
                    isSettled = uncompiled.add(name);
                    note(compiler.whyAbsent().get() + ", so the kernels have no bundles. They run in the JVM scope and "
                            + "the JVM fallback, and on a device where the program has a compiler");
                }
            } finally {
                if (!isSettled) {
                    refused.addAll(classes.keySet());
                }
            }
        }
        output.writeIndexes(uncompiled);
    }

    /** Gives whether there is one now. */
    private boolean updateBundle(ClassOutput output, String name, SortedMap<String, byte[]> classes)
            throws IOException {
        String fingerprint = compiler.fingerprint(classes);
        if (output.isCurrent(name, fingerprint)) {
            return true;
        }
        output.markStale(name, compiler.options);
        Optional<byte[]> bundle = compiler.compile(name, classes);
        if (bundle.isPresent()) {
            output.putBundle(name, bundle.get(), fingerprint);
        }
        return bundle.isPresent();
    }

    private void note(String text) {
        if (notes.add(text)) {
            environment.getMessager().printMessage(Diagnostic.Kind.NOTE, "jtg: " + text);
        }
    }
}
