package generator;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Writes what jtg-bench reads: each kernel's peers, and workloads.json with every launch.
 *
 * <p>Usage: {@code Generate PEERS OUTPUT Kernel.java...}, with the kernels on the class path.
 */
public final class Generate {
    private Generate() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Path peers = Path.of(arguments[0]);
        Path output = Path.of(arguments[1]);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        var sources = javac.getStandardFileManager(null, null, null)
                .getJavaFileObjects(Arrays.copyOfRange(arguments, 2, arguments.length));
        JavacTask task = (JavacTask) javac.getTask(null, null, null, List.of("-proc:none"), null, sources);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();

        String prelude = Files.readString(peers.resolve("Prelude.h"));
        List<String> workloads = new ArrayList<>();
        for (CompilationUnitTree unit : units) {
            String name = ((ClassTree) unit.getTypeDecls().get(0)).getSimpleName().toString();
            Path byHand = peers.resolve(name + ".cu");
            String peer = Files.exists(byHand) ? Files.readString(byHand)
                    : new PeerWriter(task, unit).write(Problem.of(name, Problem.Scale.GPU, true, 0).peerSizes());
            for (String extension : List.of(".cu", ".cl")) {
                Files.writeString(output.resolve(name + extension), prelude + "\n" + peer);
            }
            workloads.add(workload(name));
        }
        Files.writeString(output.resolve("workloads.json"), "[\n" + String.join(",\n", workloads) + "\n]\n");
    }

    /** Each scale has the problems of the round size, then those of the awkward one. */
    private static String workload(String name) throws ReflectiveOperationException {
        Map<String, Object> members = new TreeMap<>(Map.of("name", '"' + name + '"'));
        for (Problem.Scale scale : Problem.Scale.values()) {
            members.put(scale.name().toLowerCase(Locale.ROOT),
                    List.of(problems(name, scale, true), problems(name, scale, false)));
        }
        return Problem.json(members);
    }

    /** One for each group edge. */
    private static List<String> problems(String name, Problem.Scale scale, boolean isRound)
            throws ReflectiveOperationException {
        List<String> problems = new ArrayList<>();
        Problem problem;
        do {
            problem = Problem.of(name, scale, isRound, problems.size());
            problems.add(problem.toJson());
        } while (problems.size() < problem.groupChoices);
        return problems;
    }
}
