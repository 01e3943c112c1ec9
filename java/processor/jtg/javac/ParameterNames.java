package jtg.javac;

import java.io.IOException;
import java.util.List;
import jtg.internal.classes.ClassFile;
import jtg.internal.classes.Output;

/** Records the names of a method's parameters, which javac leaves out unless it is asked. */
final class ParameterNames {
    private static final String ATTRIBUTE = "MethodParameters";

    private ParameterNames() {}

    static void insert(ClassFile file, ClassFile.Member method, List<String> names) throws IOException {
        if (file.find(method.attributes(), ATTRIBUTE).isEmpty()) {
            Output out = new Output().u1(names.size());
            for (String name : names) {
                out.u2(file.addText(name)).u2(0);
            }
            method.attributes().add(new ClassFile.Attribute(file.addText(ATTRIBUTE), out.toByteArray()));
        }
    }
}
