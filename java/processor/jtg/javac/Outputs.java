package jtg.javac;

import com.sun.source.util.TaskEvent;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Finds where javac has put a class, which a processor is not told. */
final class Outputs {
    private static final String PROBE = "META-INF/MANIFEST.MF";

    private final ProcessingEnvironment environment;
    /** Without {@code -d}, each root of sources is an output folder. */
    private final Map<Path, ClassFolder> folders = new TreeMap<>();
    private ClassMemory memory;

    Outputs(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    List<ClassOutput> all() {
        List<ClassOutput> all = new ArrayList<>(folders.values());
        if (memory != null) {
            all.add(memory);
        }
        return all;
    }

    /** Gives nothing if the file manager has taken the class out of a processor's reach. */
    Optional<ClassOutput> of(String name, TaskEvent written, boolean hasKernels) throws IOException {
        Optional<Path> root = pathOf(outputFile(written.getTypeElement()).toUri());
        if (root.isEmpty()) {
            memory = memory == null ? new ClassMemory(environment.getFiler()) : memory;
            return Optional.of(memory);
        }
        if (root.get().endsWith(PROBE)) {
            return Optional.of(folderAt(root.get().getParent().getParent()));
        }
        // Without -d, javac drops a resource's folders, and puts each class beside its source.
        Path folder = pathOf(written.getSourceFile().toUri()).map(Path::getParent).orElse(null);
        Path home = Path.of(ClassOutput.pathOf(name)).getParent();
        if (folder != null && home != null && folder.endsWith(home)) {
            folder = folder.resolve("../".repeat(home.getNameCount()));
        } else if (folder != null && home != null && hasKernels) {
            throw new IOException(name + " is not in the folder of its package; give javac -d");
        }
        return Optional.ofNullable(folder).map(this::folderAt);
    }

    private ClassOutput folderAt(Path root) {
        return folders.computeIfAbsent(root.normalize(), ClassFolder::new);
    }

    private static Optional<Path> pathOf(URI file) {
        try {
            return Optional.of(Path.of(file));
        } catch (FileSystemNotFoundException | IllegalArgumentException inMemory) {
            return Optional.empty();
        }
    }

    /** With {@code --module-source-path}, each module has its own output folder. */
    private FileObject outputFile(TypeElement beside) throws IOException {
        try {
            return environment.getFiler().getResource(StandardLocation.CLASS_OUTPUT, "", PROBE);
        } catch (FilerException severalModules) {
            String module = environment.getElementUtils().getModuleOf(beside).getQualifiedName() + "/";
            return environment.getFiler().getResource(StandardLocation.CLASS_OUTPUT, module, PROBE);
        }
    }
}
