package random;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Compiles cases in this process, which is many times quicker than starting javac. */
final class Javac {
    /** The cases are not valid Java. */
    static final class Rejected extends Exception {
        private static final long serialVersionUID = 1;

        Rejected(String messages) {
            super(messages);
        }
    }

    private Javac() {}

    /** Leaves sources and classes in the folder, and gives a loader for them with assertions on. */
    static URLClassLoader compile(List<Case> cases, boolean watched, Path folder) throws IOException, Rejected {
        Files.createDirectories(folder);
        List<String> command = new ArrayList<>(List.of("-g", "-parameters", "-proc:none", "-nowarn", "-d",
                folder.toString()));
        for (Case one : cases) {
            command.add(Files.writeString(folder.resolve(one.name() + ".java"), one.source(watched)).toString());
        }
        StringWriter messages = new StringWriter();
        PrintWriter writer = new PrintWriter(messages);
        if (ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, command.toArray(String[]::new)) != 0) {
            throw new Rejected(messages.toString());
        }
        URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        loader.setDefaultAssertionStatus(true);
        return loader;
    }
}
