package generator;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Writes a kernel's peer: its own text, with the few things that C spells differently replaced. So
 * {@code Math.min(a, b)} becomes {@code Math_min_int(a, b)}, which peers/Prelude.h defines. Other
 * Java is left for the C compiler to refuse.
 */
final class PeerWriter extends TreePathScanner<Void, Void> {
    private final Trees trees;
    private final Elements elements;
    private final CompilationUnitTree unit;
    private final String source;

    // Of the method at hand.
    private final StringBuilder body = new StringBuilder();
    private final Set<String> writtenArrays = new HashSet<>();
    private int copiedUpTo;

    PeerWriter(JavacTask task, CompilationUnitTree unit) throws IOException {
        trees = Trees.instance(task);
        elements = task.getElements();
        this.unit = unit;
        source = unit.getSourceFile().getCharContent(true).toString();
    }

    /** The peer also takes that many sizes of the grid, and ignores work-items beyond them. */
    String write(int sizes) {
        StringBuilder peer = new StringBuilder();
        for (Tree member : ((ClassTree) unit.getTypeDecls().get(0)).getMembers()) {
            if (member instanceof MethodTree method && method.getReturnType() != null
                    && !method.getName().contentEquals("describe")) {
                peer.append(method.getName().contentEquals("kernel") ? kernel(method, sizes) : helper(method));
            }
        }
        return peer.toString();
    }

    private String kernel(MethodTree method, int sizes) {
        String statements = translateBody(method);
        List<String> parameters = new ArrayList<>();
        String opening = "";
        for (VariableTree parameter : method.getParameters()) {
            if (!(parameter.getType() instanceof ArrayTypeTree array)) {
                parameters.add(parameter.getType() + " " + parameter.getName());
            } else if (parameter.getModifiers().toString().contains("GPULocal")) {
                String declaration = "LOCAL_ARRAY(%s, %s)".formatted(array.getType(), parameter.getName());
                parameters.add(declaration);
                opening += "\n        FIND_" + declaration + ";";
            } else {
                parameters.add("ARRAY(%s, %s)".formatted(elementType(parameter), parameter.getName()));
            }
        }
        for (int d = 0; d < sizes; d++) {
            parameters.add("int globalSize" + d);
            opening += "\n        if (GPU_get_global_id(%d) >= globalSize%d) return;".formatted(d, d);
        }
        return "    KERNEL void peer(%s) {%s%s\n".formatted(String.join(", ", parameters), opening, statements);
    }

    private String helper(MethodTree method) {
        String statements = translateBody(method);
        List<String> parameters = new ArrayList<>();
        for (VariableTree parameter : method.getParameters()) {
            parameters.add(parameter.getType() instanceof ArrayTypeTree
                    ? "GLOBAL " + elementType(parameter) + " *" + parameter.getName()
                    : parameter.getType() + " " + parameter.getName());
        }
        return "    HELPER %s %s(%s) {%s\n\n".formatted(
                method.getReturnType(), nameInC(elementOf(method)), String.join(", ", parameters), statements);
    }

    private String elementType(VariableTree array) {
        boolean isWritten = writtenArrays.contains(array.getName().toString());
        return (isWritten ? "" : "const ") + ((ArrayTypeTree) array.getType()).getType();
    }

    /** Gives the text after the opening brace. */
    private String translateBody(MethodTree method) {
        body.setLength(0);
        writtenArrays.clear();
        copiedUpTo = start(method.getBody()) + 1;
        scan(TreePath.getPath(unit, method.getBody()), null);
        return body + source.substring(copiedUpTo, end(method.getBody()));
    }

    @Override
    public Void visitIdentifier(IdentifierTree name, Void unused) {
        Element element = elementOf(name);
        if (element.getKind() == ElementKind.METHOD) {
            replace(name, nameInC(element));
        } else if (element.getKind() == ElementKind.FIELD
                && ((VariableElement) element).getConstantValue() instanceof Number value) {
            replace(name, "(" + elements.getConstantExpression(value) + ")");
        }
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree member, Void unused) {
        if (member.getIdentifier().contentEquals("length")) {
            replace(member, "LENGTH(" + member.getExpression() + ")");
        } else {
            replace(member, nameInC(elementOf(member)));
        }
        return null;
    }

    /** {@code float[] a = new float[3]} becomes {@code float a[3] = {0}}. */
    @Override
    public Void visitVariable(VariableTree variable, Void unused) {
        if (!(variable.getType() instanceof ArrayTypeTree type
                && variable.getInitializer() instanceof NewArrayTree array)) {
            return super.visitVariable(variable, null);
        }
        String declarator = type.getType() + " " + variable.getName() + "[";
        if (array.getInitializers() == null) {
            ExpressionTree length = array.getDimensions().get(0);
            replace(start(variable), start(length), declarator);
            scan(length, null);
            replace(end(length), end(array), "] = {0}");
            return null;
        }
        replace(start(variable), start(array.getInitializers().get(0)), declarator + "] = {");
        return scan(array.getInitializers(), null);
    }

    @Override
    public Void visitArrayAccess(ArrayAccessTree access, Void unused) {
        Tree user = getCurrentPath().getParentPath().getLeaf();
        if (user instanceof AssignmentTree assignment && assignment.getVariable() == access
                || user instanceof CompoundAssignmentTree update && update.getVariable() == access
                || user instanceof UnaryTree && user.getKind().name().endsWith("CREMENT")) {
            writtenArrays.add(access.getExpression().toString());
        }
        return super.visitArrayAccess(access, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        if (elementOf(call).getSimpleName().toString().startsWith("atomic_")) {
            writtenArrays.add(call.getArguments().get(0).toString());
        }
        return super.visitMethodInvocation(call, null);
    }

    /** OpenCL C has no overloading, so the type of the first parameter joins an overloaded name. */
    private static String nameInC(Element member) {
        Element owner = member.getEnclosingElement();
        String name = owner.getSimpleName() + "_" + member.getSimpleName();
        boolean isOverloaded = ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                .anyMatch(other -> !other.equals(member) && other.getSimpleName().equals(member.getSimpleName()));
        return isOverloaded && member instanceof ExecutableElement method
                ? name + "_" + method.getParameters().get(0).asType().toString().replace("[]", "")
                : name;
    }

    private void replace(Tree tree, String text) {
        replace(start(tree), end(tree), text);
    }

    private void replace(int start, int end, String text) {
        body.append(source, copiedUpTo, start).append(text);
        copiedUpTo = end;
    }

    private Element elementOf(Tree tree) {
        return trees.getElement(TreePath.getPath(unit, tree));
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }
}
