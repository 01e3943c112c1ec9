package jtg.runtime;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which device is chosen, and why.
 *
 * @param candidates the devices that were considered, with the best first and the rejected last
 * @param text the full explanation, with the parts of each score and the absent back ends
 * @param json the full explanation as a JSON object
 * @param options the options under which the choice was made
 */
public record GpuRuntimeSelection(
        List<Candidate> candidates, String text, String json, GpuRuntimeCompileOptions options)
        implements GpuRuntimeBackendDeviceSelection {
    /**
     * Describes a device that was considered. If the choice is for a kernel, it also names one variant of the kernel.
     *
     * @param blocker the stable name of the reason for rejecting the device, or an empty string if it passed
     * @param reason the reason why the device lost, or an empty string for the winner
     */
    public record Candidate(GpuDevice device, String kernel, long score, String blocker, String reason) {}

    /** Returns the chosen candidate. The result is empty if no device meets the requirements. */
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
