package jtg.javac;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;
import jtg.internal.support.Resources;

/** The output of a file manager that keeps it in memory. A processor may write each file once, so writes wait. */
final class ClassMemory extends ClassOutput {
    private final Filer filer;
    /** Null for a file that was deleted. */
    private final Map<String, byte[]> changed = new TreeMap<>();

    ClassMemory(Filer filer) {
        this.filer = filer;
    }

    @Override
    byte[] read(String path) {
        if (changed.containsKey(path)) {
            return changed.get(path);
        }
        try (InputStream in = filer.getResource(StandardLocation.CLASS_OUTPUT, "", path).openInputStream()) {
            byte[] content = in.readAllBytes();
            return content.length == 0 ? null : content;
        } catch (IOException | RuntimeException absentOrWriteOnly) {
            return null; // Each file manager has its own way to say so.
        }
    }

    @Override
    void write(String path, byte[] content) {
        changed.put(path, content);
    }

    @Override
    void delete(String path) {
        changed.put(path, null);
    }

    @Override
    List<String> resources() {
        return changed.keySet().stream().filter(path -> path.startsWith(Resources.FOLDER) && changed.get(path) != null)
                .map(path -> path.substring(Resources.FOLDER.length())).toList();
    }

    @Override
    void finish() throws IOException {
        for (Map.Entry<String, byte[]> file : changed.entrySet()) {
            if (file.getValue() != null) {
                try (OutputStream out =
                        filer.createResource(StandardLocation.CLASS_OUTPUT, "", file.getKey()).openOutputStream()) {
                    out.write(file.getValue());
                }
            }
        }
    }
}
