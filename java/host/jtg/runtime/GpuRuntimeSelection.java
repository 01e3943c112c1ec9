package jtg.runtime;

import java.util.List;
import java.util.Optional;

/**
 * Which device is chosen, and why.
 *
 * @param candidates best first, and the rejected last
 * @param text the whole account, with the scores' parts and the absent back ends
 * @param json the same as one object
 */
public record GpuRuntimeSelection(List<Candidate> candidates, String text, String json) {
    /**
     * A device, with one variant of the kernel if there is a kernel.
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
    public String toString() {
        return text;
    }
}
