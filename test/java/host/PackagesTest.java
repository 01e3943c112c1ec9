package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.Test;

/** The dependencies among the packages of {@code jtg.internal}, as jdeps finds them in the jar. */
public final class PackagesTest {
    /** The groups are the package that uses another, the class that does so, and the other package. */
    private static final Pattern USE =
            Pattern.compile("(jtg\\.internal[a-z.]*)\\.([A-Z]\\w*)\\S* +-> (jtg\\.internal[a-z.]*)\\.[A-Z]");
    /** These are above every package. They are in the lowest because jars and the jtg command know their names. */
    private static final Set<String> ENTRY_POINTS = Set.of("KernelCall", "Recorder");

    @Test
    public void dependenciesPointOneWay() throws Exception {
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        int status = ToolProvider.findFirst("jdeps").orElseThrow().run(out, out, "-verbose:class", JavacProject.JAR);
        assertEquals(report.toString(), 0, status);

        Map<String, Set<String>> uses = new TreeMap<>();
        for (Matcher use = USE.matcher(report.toString()); use.find(); ) {
            if (!ENTRY_POINTS.contains(use.group(2)) && !use.group(1).equals(use.group(3))) {
                uses.computeIfAbsent(use.group(1), absent -> new TreeSet<>()).add(use.group(3));
            }
        }
        assertTrue(uses.get("jtg.internal.scope").contains("jtg.internal.engine"));
        // Only packages that lead to a cycle outlast this.
        while (uses.values().removeIf(used -> used.stream().noneMatch(uses::containsKey))) {
            uses.values().forEach(used -> used.retainAll(uses.keySet()));
        }
        assertEquals(Map.of(), uses);
    }
}
