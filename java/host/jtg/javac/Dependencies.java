package jtg.javac;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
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
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.tools.StandardLocation;

/** Gathers the classes that a kernel might reach. A processor can open class files, but cannot see the class path. */
final class Dependencies {
    /** The compiler has its own copies of these, or refuses them. */
    private static final Pattern PLATFORM = Pattern.compile("(java|jdk|jtg\\.(api|lib|runtime|internal))\\..*");

    private record Found(byte[] bytes, List<String> references) {}

    private final ProcessingEnvironment environment;
    private final Collection<ClassFolder> folders;
    private final Map<String, Optional<Found>> known = new HashMap<>();

    Dependencies(ProcessingEnvironment environment, Collection<ClassFolder> folders) {
        this.environment = environment;
        this.folders = folders;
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
                .filter(name -> !PLATFORM.matcher(name).matches() && isIdentifiers(name)).toList();
    }

    private static boolean isIdentifiers(String name) {
        return List.of(name.split("\\.", -1)).stream().allMatch(SourceVersion::isIdentifier);
    }

    private byte[] read(String name) throws IOException {
        for (ClassFolder folder : folders) {
            if (Files.exists(folder.classFile(name))) {
                return Files.readAllBytes(folder.classFile(name));
            }
        }
        String home = name.substring(0, Math.max(name.lastIndexOf('.'), 0));
        for (PackageElement element : environment.getElementUtils().getAllPackageElements(home)) {
            if (element.getEnclosingElement() instanceof ModuleElement module && !module.isUnnamed()) {
                String moduleName = module.getQualifiedName().toString();
                return PLATFORM.matcher(moduleName).matches()
                        ? null
                        : read(StandardLocation.MODULE_PATH, moduleName + "/", name);
            }
        }
        return read(StandardLocation.CLASS_PATH, "", name);
    }

    private byte[] read(StandardLocation location, String module, String name) throws IOException {
        String path = ClassFolder.pathOf(name).toString();
        try (InputStream in = environment.getFiler().getResource(location, module, path).openInputStream()) {
            return in.readAllBytes();
        } catch (FileNotFoundException | NoSuchFileException missing) {
            return null; // The compiler says so if a kernel needs it.
        }
    }
}
