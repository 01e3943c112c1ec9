package jtg.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import jtg.api.annotations.CCode;
import jtg.api.annotations.GPU;
import jtg.internal.compiler.Finding;

/** What is needed of the sources after javac has taken their trees apart: some methods, and a tree for each line. */
final class Sources {
    /** A kernel, or a helper whose raw code names its parameters. */
    record Method(String signature, boolean isKernel, int line, List<String> parameterNames) {}

    private record Source(CompilationUnitTree unit, Map<Integer, Tree> lines) {
        boolean isNamed(String file) {
            return ("/" + unit.getSourceFile().getName()).endsWith("/" + file);
        }
    }

    private final ProcessingEnvironment environment;
    private final Trees trees;
    /** Both go by a class's binary name. */
    private final Map<String, Source> sources = new HashMap<>();
    private final Map<String, List<Method>> methods = new HashMap<>();

    Sources(ProcessingEnvironment environment) {
        this.environment = environment;
        trees = Trees.instance(environment);
    }

    /** Takes in a top-level class that javac has analyzed. Gives false if it is no class. */
    boolean add(TypeElement type) {
        TreePath path = trees.getPath(type);
        if (path == null || !(path.getLeaf() instanceof ClassTree)) {
            return false;
        }
        new Scanner(new Source(path.getCompilationUnit(), new HashMap<>())).scan(path, null);
        return true;
    }

    List<Method> methodsOf(String className) {
        return methods.getOrDefault(className, List.of());
    }

    String nameOf(TypeElement type) {
        return environment.getElementUtils().getBinaryName(type).toString();
    }

    /**
     * Reports one of the compiler's findings at its line. If that is not being compiled, or could be
     * in several of {@code classes}, it is reported at the nearest caller that is.
     */
    void report(Finding finding, Collection<String> classes) {
        Diagnostic.Kind kind = switch (finding.severity()) {
            case "error" -> Diagnostic.Kind.ERROR;
            case "warning" -> Diagnostic.Kind.WARNING;
            default -> Diagnostic.Kind.NOTE;
        };
        for (Finding.Place place : finding.places()) {
            List<Source> found = classes.stream().map(sources::get)
                    .filter(source -> source != null && source.isNamed(place.file()))
                    .filter(source -> source.lines().containsKey(place.line())).distinct().toList();
            if (place.line() != 0 && found.size() == 1) {
                trees.printMessage(kind, place == finding.place() ? finding.text() : finding.textWithPlace(),
                        found.get(0).lines().get(place.line()), found.get(0).unit());
                return;
            }
        }
        environment.getMessager().printMessage(kind, finding.textWithPlace());
    }

    private final class Scanner extends TreePathScanner<Void, Void> {
        private final Source source;

        Scanner(Source source) {
            this.source = source;
        }

        /** Children come first, since javac marks a tree at its operator, which may be on a later line. */
        @Override
        public Void scan(Tree tree, Void unused) {
            super.scan(tree, unused);
            if (tree != null && startOf(tree) != Diagnostic.NOPOS) {
                source.lines().putIfAbsent(lineOf(tree), tree);
            }
            return null;
        }

        @Override
        public Void visitClass(ClassTree tree, Void unused) {
            if (trees.getElement(getCurrentPath()) instanceof TypeElement type) {
                sources.put(nameOf(type), source);
            }
            return super.visitClass(tree, unused);
        }

        @Override
        public Void visitMethod(MethodTree tree, Void unused) {
            if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method
                    && method.getKind() == ElementKind.METHOD && (isKernel(method) || isRawCode(method))) {
                List<String> names = tree.getParameters().stream().map(each -> each.getName().toString()).toList();
                methods.computeIfAbsent(nameOf((TypeElement) method.getEnclosingElement()), name -> new ArrayList<>())
                        .add(new Method(new LauncherSource(method, environment).signature(), isKernel(method),
                                lineOf(tree.getReturnType()), names));
            }
            return super.visitMethod(tree, unused);
        }

        private static boolean isKernel(ExecutableElement method) {
            return method.getAnnotation(GPU.class) != null && LauncherSource.canBeKernel(method)
                    && !method.getModifiers().contains(Modifier.NATIVE);
        }

        private static boolean isRawCode(ExecutableElement method) {
            return method.getAnnotation(CCode.class) != null && !method.getAnnotation(CCode.class).code().isEmpty();
        }

        private long startOf(Tree tree) {
            return trees.getSourcePositions().getStartPosition(source.unit(), tree);
        }

        /** Under {@code -g:none} there are no lines, in the class files either. */
        private int lineOf(Tree tree) {
            LineMap lines = source.unit().getLineMap();
            return lines == null ? 0 : (int) lines.getLineNumber(startOf(tree));
        }
    }
}
