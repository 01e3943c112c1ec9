package jtg.internal.compiler;

import java.util.List;
import java.util.Optional;

/**
 * What the compiler made of one class.
 *
 * @param bundle empty if a finding is an error
 * @param printed what a plug-in wrote to the standard streams
 */
public record Compilation(Optional<byte[]> bundle, List<Finding> findings, String printed) {
    /** The findings of one severity that a user should see, with their places. */
    public String shown(String severity) {
        return String.join("\n", findings.stream().filter(found -> found.isShown() && found.severity().equals(severity))
                .map(Finding::textWithPlace).toList());
    }
}
