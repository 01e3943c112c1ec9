package jtg.internal.classes;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;

/** Finds the file that a class was loaded from. That is as it was before any agent changed the class. */
final class ClassBytes {
    private ClassBytes() {}

    static byte[] of(Class<?> type) throws IOException {
        try (InputStream in = open(type)) {
            if (in == null) {
                throw new FileNotFoundException(pathOf(type));
            }
            return in.readAllBytes();
        }
    }

    static boolean isForOneRelease(Class<?> type) {
        return String.valueOf(type.getResource(pathOf(type))).contains("/META-INF/versions/");
    }

    private static InputStream open(Class<?> type) throws IOException {
        // A loader that prefers its own classes to its parent's may still ask the parent first for a resource.
        URL own = type.getClassLoader() instanceof URLClassLoader loader
                ? loader.findResource(pathOf(type).substring(1)) : null;
        if (own == null) {
            return type.getResourceAsStream(pathOf(type));
        }
        URLConnection connection = own.openConnection();
        connection.setUseCaches(false); // The cache may hold a jar that has since been replaced.
        return connection.getInputStream();
    }

    static String pathOf(Class<?> type) {
        return "/" + type.getName().replace('.', '/') + ".class";
    }
}
