package jtg.runtime;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which device is chosen, and why.
 *
 * @param candidates best first, and the rejected last
 * @param text the whole account, with the scores' parts and the absent back ends
 * @param json the same as one object
 * @param options those that it was made with
 */
public record GpuRuntimeSelection(
        List<Candidate> candidates, String text, String json, GpuRuntimeCompileOptions options)
        implements GpuRuntimeBackendDeviceSelection {
    /**
     * Describes a device that was considered. If the choice is for a kernel, it also names one variant of the kernel.
     *
     * @param blocker the stable name of what rejected it; empty if it passed
     * @param reason why it lost; empty for the winner
     */
    public record Candidate(GpuDevice device, String kernel, long score, String blocker, String reason) {}

    /** Empty if nothing passed. */
    public Optional<Candidate> winner() {
        return candidates.stream().findFirst().filter(first -> first.blocker().isEmpty());
    }

    @Override
    public boolean matched() {
        return winner().isPresent();
    }

    @Override
    public GpuRuntimeScope installSelectedBackend() {
        return GpuRuntime.useStandardBackendAndDevice(winner()
                .map(best -> options.withDeviceOverride(GpuRuntimeDeviceOverride.byDeviceId(best.device().id())))
                .orElse(options));
    }

    @Override
    public String summary() {
        return winner().map(best -> "selected " + best.device().label()).orElseGet(() -> candidates.stream()
                .map(loser -> "; " + loser.device().id() + ": " + loser.reason())
                .collect(Collectors.joining("", "no device matches", "")));
    }

    @Override
    public String toMarkdown() {
        StringBuilder page = new StringBuilder("| Device | Kernel | Score | Outcome |\n|-|-|-:|-|\n");
        for (Candidate candidate : candidates) {
            page.append(Stream.of(candidate.device().label(), candidate.kernel(),
                            candidate.blocker().isEmpty() ? Long.toString(candidate.score()) : "",
                            candidate.reason().isEmpty() ? "selected" : candidate.reason())
                    .map(GpuRuntimeSelection::asCell).collect(Collectors.joining(" | ", "| ", " |\n")));
        }
        return page.append('\n').append(text.indent(4)).toString();
    }

    /** A driver's words must not be taken for Markdown. */
    private static String asCell(String words) {
        return words.replaceAll("[\\\\`*_\\[\\]<>|&~]", "\\\\$0").replaceAll("\\R", " ");
    }

    @Override
    public String toString() {
        return text;
    }
}
