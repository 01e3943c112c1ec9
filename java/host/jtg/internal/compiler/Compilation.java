package jtg.internal.compiler;

import java.util.List;
import java.util.Optional;

/**
 * What the compiler made of one class.
 *
 * @param bundle empty if a finding is an error
 * @param printed what a plug-in wrote to the standard streams
 */
public record Compilation(Optional<byte[]> bundle, List<Finding> findings, String printed) {}
