package jtg.javac;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import jtg.internal.classes.ClassFile;

/** Gathers the classes that a kernel might reach. A processor can open class files, but cannot see the class path. */
final class Dependencies {
    /** The compiler has its own copies of these, or refuses them. */
    private static final Pattern PLATFORM = Pattern.compile("(java|jtg\\.(api|lib|runtime|internal))\\..*");
    /** Other languages have names such as {@code -Util}. */
    private static final Pattern CLASS_NAME = Pattern.compile(
            "[-\\p{javaJavaIdentifierPart}]++(\\.[-\\p{javaJavaIdentifierPart}]++)*+");
    /** In javac's order. The output folder counts where it holds several modules. */
    private static final List<StandardLocation> MODULE_LOCATIONS = List.of(StandardLocation.PATCH_MODULE_PATH,
            StandardLocation.CLASS_OUTPUT, StandardLocation.UPGRADE_MODULE_PATH, StandardLocation.SYSTEM_MODULES,
            StandardLocation.MODULE_PATH);

    private record Found(byte[] bytes, List<String> references) {}

    private final ProcessingEnvironment environment;
    private final Collection<ClassOutput> outputs;
    private final Map<String, Optional<Found>> known = new HashMap<>();

    Dependencies(ProcessingEnvironment environment, Collection<ClassOutput> outputs) {
        this.environment = environment;
        this.outputs = outputs;
    }

    /** The class and all that it names, directly or not. */
    SortedMap<String, byte[]> of(String className) throws IOException {
        SortedMap<String, byte[]> classes = new TreeMap<>();
        for (Deque<String> pending = new ArrayDeque<>(List.of(className)); !pending.isEmpty(); ) {
            String name = pending.pop();
            Optional<Found> found = classes.containsKey(name) ? Optional.empty() : find(name);
            if (found.isPresent()) {
                classes.put(name, found.get().bytes());
                pending.addAll(found.get().references());
            }
        }
        return classes;
    }

    private Optional<Found> find(String name) throws IOException {
        if (!known.containsKey(name)) {
            byte[] bytes = read(name);
            known.put(name, bytes == null ? Optional.empty() : Optional.of(new Found(bytes, referencesOf(bytes))));
        }
        return known.get(name);
    }

    private static List<String> referencesOf(byte[] bytes) throws IOException {
        return new ClassFile(bytes).references().stream().map(name -> name.replace('/', '.'))
                .filter(name -> !PLATFORM.matcher(name).matches() && CLASS_NAME.matcher(name).matches()).toList();
    }

    private byte[] read(String name) throws IOException {
        for (ClassOutput output : outputs) {
            byte[] bytes = output.read(ClassOutput.pathOf(name));
            if (bytes != null) {
                return bytes;
            }
        }
        // A module that has the package may lack the class: one that hides a package leaves its name free.
        for (String module : modulesWith(name.substring(0, Math.max(name.lastIndexOf('.'), 0)))) {
            for (StandardLocation location : MODULE_LOCATIONS) {
                byte[] bytes = readFromModule(location, module, name);
                if (bytes != null) {
                    return location == StandardLocation.SYSTEM_MODULES ? null : bytes;
                }
            }
        }
        return read(StandardLocation.CLASS_PATH, "", name);
    }

    /** javac gives each module an unnamed package too, which is always empty. */
    private List<String> modulesWith(String packageName) {
        Elements elements = environment.getElementUtils();
        return packageName.isEmpty() ? List.of() : elements.getAllPackageElements(packageName).stream()
                .map(elements::getModuleOf).filter(module -> module != null && !module.isUnnamed())
                .map(module -> module.getQualifiedName().toString()).toList();
    }

    private byte[] readFromModule(StandardLocation location, String module, String name) throws IOException {
        try {
            return read(location, module + "/", name);
        } catch (FilerException | NullPointerException elsewhere) {
            return null; // That is how javac says that the location lacks the module, and there is no way to ask.
        }
    }

    private byte[] read(StandardLocation location, String module, String name) throws IOException {
        String path = ClassOutput.pathOf(name);
        try (InputStream in = environment.getFiler().getResource(location, module, path).openInputStream()) {
            return in.readAllBytes();
        } catch (FileNotFoundException | NoSuchFileException | IllegalArgumentException missingOrMisnamed) {
            return null; // The compiler says so if a kernel needs it.
        }
    }
}
