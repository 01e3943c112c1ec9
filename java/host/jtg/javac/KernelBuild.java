package jtg.javac;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import jtg.api.annotations.GPU;
import jtg.internal.classes.ClassFile;

/**
 * Follows javac. It rewrites each kernel as its class is written, and at the end brings every bundle
 * in the output folder up to date, whether or not its kernel was among the sources.
 */
final class KernelBuild implements TaskListener {
    private final ProcessingEnvironment environment;
    /** If not, it only records the names of parameters. */
    private final boolean buildsKernels;
    private final Sources sources;
    private final CompilerCommand compiler;
    private final Set<String> analyzed = new HashSet<>();
    private final Map<String, ClassFolder> generated = new HashMap<>();
    /** Without {@code -d}, each root of sources is an output folder. */
    private final Map<Path, ClassFolder> folders = new TreeMap<>();

    KernelBuild(ProcessingEnvironment environment, boolean buildsKernels) {
        this.environment = environment;
        this.buildsKernels = buildsKernels;
        sources = new Sources(environment);
        compiler = new CompilerCommand(environment.getOptions());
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
        if (!analyzed.isEmpty() && !name.endsWith("-info")) {
            generated.put(name, folderOf(name, event));
        }
        ClassFolder folder = generated.get(name);
        if (hasKernels(name)) {
            folder.markStale(name);
        } else if (sources.methodsOf(name).isEmpty() || !Files.exists(folder.classFile(name))) {
            return;
        }
        ClassFile file = new ClassFile(Files.readAllBytes(folder.classFile(name)));
        Files.delete(folder.classFile(name)); // so that a failure leaves no kernel without its launch
        for (ClassFile.Member method : file.methods()) {
            for (Sources.Method source : sources.methodsOf(name)) {
                if (source.signature().equals(file.text(method.name()) + file.text(method.descriptor()))) {
                    if (!source.isKernel()) {
                        ParameterNames.insert(file, method, source.parameterNames());
                    } else if (buildsKernels) {
                        LaunchPrologue.insert(file, method, source.line());
                        ParameterNames.insert(file, method, source.parameterNames());
                    }
                }
            }
        }
        WholeFile.write(folder.classFile(name), file.toBytes());
    }

    private boolean hasKernels(String name) {
        return buildsKernels && sources.methodsOf(name).stream().anyMatch(Sources.Method::isKernel);
    }

    private ClassFolder folderOf(String name, TaskEvent event) throws IOException {
        String probe = "META-INF/MANIFEST.MF";
        Path root = Path.of(outputFile(probe, event.getTypeElement()).toUri());
        if (root.endsWith(probe)) {
            root = root.getParent().getParent();
        } else {
            // Without -d, javac drops a resource's folders, and puts each class beside its source.
            root = Path.of(event.getSourceFile().toUri()).getParent();
            Path home = ClassFolder.pathOf(name).getParent();
            if (home != null && root.endsWith(home)) {
                root = root.resolve("../".repeat(home.getNameCount()));
            } else if (home != null && hasKernels(name)) {
                throw new IOException(name + " is not in the folder of its package; give javac -d");
            }
        }
        return folders.computeIfAbsent(root.normalize(), ClassFolder::new);
    }

    /** With {@code --module-source-path}, each module has its own output folder. */
    private FileObject outputFile(String path, TypeElement beside) throws IOException {
        try {
            return environment.getFiler().getResource(StandardLocation.CLASS_OUTPUT, "", path);
        } catch (FilerException severalModules) {
            String module = environment.getElementUtils().getModuleOf(beside).getQualifiedName() + "/";
            return environment.getFiler().getResource(StandardLocation.CLASS_OUTPUT, module, path);
        }
    }

    private void updateBundles() throws IOException {
        // After an error some classes are missing. What is stale stays marked for the next run.
        if (!buildsKernels || !generated.keySet().containsAll(analyzed)) {
            return;
        }
        Dependencies dependencies = new Dependencies(environment, folders.values());
        Set<String> refused = new HashSet<>();
        try {
            for (ClassFolder folder : folders.values()) {
                for (String name : folder.kernelClasses()) {
                    update(folder, name, dependencies, refused);
                }
                folder.writeVariantIndex();
            }
            compiler.writeReport();
        } finally {
            // A build that goes by the files' times must not take these for done.
            for (String name : refused) {
                if (generated.containsKey(name)) {
                    Files.deleteIfExists(generated.get(name).classFile(name));
                }
            }
        }
    }

    private void update(ClassFolder folder, String name, Dependencies dependencies, Set<String> refused)
            throws IOException {
        Path file = folder.classFile(name);
        if (!Files.exists(file) || !new ClassFile(Files.readAllBytes(file)).mentions(GPU.class)) {
            folder.forget(name);
            return;
        }
        SortedMap<String, byte[]> classes = dependencies.of(name);
        String fingerprint = compiler.fingerprint(classes);
        if (folder.isCurrent(name, fingerprint)) {
            return;
        }
        folder.markStale(name);
        try {
            if (compiler.compile(name, classes, folder.bundle(name), sources)) {
                folder.markCurrent(name, fingerprint);
            }
        } finally {
            if (!folder.isCurrent(name, fingerprint)) {
                refused.addAll(classes.keySet());
            }
        }
    }
}
