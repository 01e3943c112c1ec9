package jtg.javac;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import jtg.internal.compiler.Finding;
import jtg.internal.files.WholeFile;

/** The findings of a whole build, in the format of {@code jtg compile --validation-report}. */
final class FindingsReport {
    private final Properties report = new Properties();
    private int count;

    /** Takes those of one class. */
    void add(List<Finding> findings) {
        for (Finding finding : findings) {
            String prefix = "finding." + count++ + ".";
            Map.of("severity", finding.severity(), "rule", finding.rule(), "method", finding.place().method(),
                    "source", finding.place().toString(), "message", finding.message())
                    .forEach((key, value) -> report.put(prefix + key, value));
        }
        report.putAll(Map.of("format.version", "1", "findings", Integer.toString(count)));
    }

    /** A build that compiled nothing leaves the last report in place. */
    void write(Path file) throws IOException {
        if (!report.isEmpty()) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            report.store(text, null);
            WholeFile.write(file, text.toByteArray());
        }
    }
}
