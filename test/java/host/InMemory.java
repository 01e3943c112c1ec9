package host;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;

/** Loads a program from files that are held by their paths. It may keep its classes' bytes to itself. */
final class InMemory extends ClassLoader {
    private final Map<String, byte[]> files;
    private final boolean hidesClasses;

    InMemory(ClassLoader parent, Map<String, byte[]> files, boolean hidesClasses) {
        super(parent);
        this.files = files;
        this.hidesClasses = hidesClasses;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(name.replace('.', '/') + ".class");
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    public InputStream getResourceAsStream(String path) {
        return files.containsKey(path) && !(hidesClasses && path.endsWith(".class"))
                ? new ByteArrayInputStream(files.get(path)) : super.getResourceAsStream(path);
    }
}
