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
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;
import jtg.api.annotations.GPU;

/**
 * Follows javac. It rewrites each kernel as its class is written, and at the end brings every bundle
 * in the output folder up to date, whether or not its kernel was among the sources.
 */
final class KernelBuild implements TaskListener {
    private final ProcessingEnvironment environment;
    private final Sources sources;
    private final CompilerCommand compiler;
    private final Set<String> analyzed = new HashSet<>();
    private final Map<String, ClassFolder> generated = new HashMap<>();
    /** Without {@code -d}, each root of sources is an output folder. */
    private final Map<Path, ClassFolder> folders = new TreeMap<>();

    KernelBuild(ProcessingEnvironment environment) {
        this.environment = environment;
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
        List<Sources.Kernel> kernels = sources.kernelsOf(name);
        if (kernels.isEmpty()) {
            return;
        }
        ClassFolder folder = generated.get(name);
        folder.markStale(name);
        ClassFile file = new ClassFile(Files.readAllBytes(folder.classFile(name)));
        Files.delete(folder.classFile(name)); // so that a failure leaves no kernel without its launch
        for (ClassFile.Member method : file.methods()) {
            for (Sources.Kernel kernel : kernels) {
                if (kernel.signature().equals(file.text(method.name()) + file.text(method.descriptor()))) {
                    LaunchPrologue.insert(file, method, kernel.line(), kernel.parameterNames());
                }
            }
        }
        WholeFile.write(folder.classFile(name), file.toBytes());
    }

    private ClassFolder folderOf(String name, TaskEvent event) throws IOException {
        String probe = "META-INF/MANIFEST.MF";
        Path root = Path.of(environment.getFiler().getResource(StandardLocation.CLASS_OUTPUT, "", probe).toUri());
        if (root.endsWith(probe)) {
            root = root.getParent().getParent();
        } else {
            // Without -d, javac drops a resource's folders, and puts each class beside its source.
            root = Path.of(event.getSourceFile().toUri()).getParent();
            Path home = ClassFolder.pathOf(name).getParent();
            if (home != null && root.endsWith(home)) {
                root = root.resolve("../".repeat(home.getNameCount()));
            } else if (home != null && !sources.kernelsOf(name).isEmpty()) {
                throw new IOException(name + " is not in the folder of its package; give javac -d");
            }
        }
        return folders.computeIfAbsent(root.normalize(), ClassFolder::new);
    }

    private void updateBundles() throws IOException {
        // After an error some classes are missing. What is stale stays marked for the next run.
        if (!generated.keySet().containsAll(analyzed)) {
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
