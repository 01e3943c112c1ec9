package jtg.api;

import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoublePredicate;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import jtg.internal.device.CompensatedSum;
import jtg.internal.device.NumberType;
import jtg.internal.device.Summary;
import jtg.internal.stream.Pipeline;
import jtg.runtime.GpuBuffer;

/**
 * Runs a pipeline of operations on {@code double} values on a device. Its methods have the same meanings as those of a
 * parallel {@link java.util.stream.DoubleStream}. {@link GpuStream} creates streams, and each can be used only once.
 */
public final class GpuDoubleStream {
    private final Pipeline<Double> pipeline;

    GpuDoubleStream(Pipeline<Double> pipeline) {
        this.pipeline = pipeline;
    }

    /** Returns this stream, which is always parallel. */
    public GpuDoubleStream parallel() {
        return this;
    }

    /** Returns a stream of the elements that match the predicate. */
    public GpuDoubleStream filter(DoublePredicate predicate) {
        return new GpuDoubleStream(pipeline.filter(predicate::test));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuDoubleStream map(DoubleUnaryOperator mapper) {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, mapper::applyAsDouble));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuIntStream mapToInt(DoubleToIntFunction mapper) {
        return new GpuIntStream(pipeline.map(NumberType.INTS, mapper::applyAsInt));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuLongStream mapToLong(DoubleToLongFunction mapper) {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, mapper::applyAsLong));
    }

    /** Returns a stream of the elements in ascending order. */
    public GpuDoubleStream sorted() {
        return new GpuDoubleStream(pipeline.sorted());
    }

    /** Returns a stream of the first {@code maxSize} elements, or of all the elements if there are fewer. */
    public GpuDoubleStream limit(long maxSize) {
        return new GpuDoubleStream(pipeline.slice(0, maxSize));
    }

    /** Returns a stream of the elements that follow the first {@code n}. */
    public GpuDoubleStream skip(long n) {
        return new GpuDoubleStream(pipeline.slice(n, Long.MAX_VALUE));
    }

    /** Runs the action once for each element, in any order. */
    public void forEach(DoubleConsumer action) {
        pipeline.forEach(action::accept);
    }

    /** Returns the elements in a new array. */
    public double[] toArray() {
        return (double[]) pipeline.toArray();
    }

    /** Returns the elements in a new buffer, which stays on the device. */
    public GpuBuffer<double[]> toBuffer() {
        return pipeline.toBuffer(double[].class);
    }

    /**
     * Writes the elements to the start of the target, and returns the slice that holds them. The stream's lambdas must
     * not use the target.
     *
     * @throws IllegalArgumentException if the elements do not fit
     */
    public GpuBuffer<double[]> toBuffer(GpuBuffer<double[]> target) {
        return pipeline.toBuffer(target);
    }

    /**
     * Combines the identity and then the elements, in order, and returns the result. The operator must be associative,
     * but need not be commutative.
     */
    public double reduce(double identity, DoubleBinaryOperator operator) {
        return pipeline.reduce(identity, operator::applyAsDouble);
    }

    /**
     * Combines the elements in order, and returns the result, which is empty for an empty stream. The operator must be
     * associative, but need not be commutative.
     */
    public OptionalDouble reduce(DoubleBinaryOperator operator) {
        return optional(pipeline.reduce(null, operator::applyAsDouble));
    }

    /** Returns the least element, as {@code Math.min} chooses it. The result is empty for an empty stream. */
    public OptionalDouble min() {
        return optional(pipeline.extreme(Math::min));
    }

    /** Returns the greatest element, as {@code Math.max} chooses it. The result is empty for an empty stream. */
    public OptionalDouble max() {
        return optional(pipeline.extreme(Math::max));
    }

    /** Returns the number of elements. */
    public long count() {
        return pipeline.count();
    }

    /**
     * Returns the sum of the elements, with compensation for rounding errors. The result has the same bits on every
     * device and in every run, but its last bit may differ from the JDK's.
     */
    public double sum() {
        return pipeline.fold(value -> new CompensatedSum(value, 0), new CompensatedSum.Adding()).value();
    }

    /**
     * Returns the arithmetic mean of the elements, which is their {@link #sum} divided by their count. The result is
     * empty for an empty stream.
     */
    public OptionalDouble average() {
        Summary<CompensatedSum, Double> all = summary();
        return all.count() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.sum().value() / all.count());
    }

    /** Returns the count, the sum, the minimum and the maximum of the elements, computed in one pass. */
    public DoubleSummaryStatistics summaryStatistics() {
        Summary<CompensatedSum, Double> all = summary();
        double sum = all.sum().value();
        if (!Double.isNaN(sum) || all.min().isNaN()) {
            return new DoubleSummaryStatistics(all.count(), all.min(), all.max(), sum);
        }
        // Infinities of both signs have met. The constructor takes no such sum, but combining gives one.
        DoubleSummaryStatistics both = new DoubleSummaryStatistics(1, all.min(), all.max(), Double.POSITIVE_INFINITY);
        both.combine(new DoubleSummaryStatistics(all.count() - 1, all.min(), all.max(), Double.NEGATIVE_INFINITY));
        return both;
    }

    private Summary<CompensatedSum, Double> summary() {
        return pipeline.fold(value -> new Summary<>(1, new CompensatedSum(value, 0), value, value),
                new Summary.Merging<>(new CompensatedSum.Adding(), NumberType.DOUBLES, Math::min, Math::max,
                        Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    }

    /** Returns whether any element matches the predicate. */
    public boolean anyMatch(DoublePredicate predicate) {
        return filter(predicate).findFirst().isPresent();
    }

    /** Returns whether every element matches the predicate. */
    public boolean allMatch(DoublePredicate predicate) {
        Objects.requireNonNull(predicate);
        return !anyMatch(value -> !predicate.test(value));
    }

    /** Returns whether no element matches the predicate. */
    public boolean noneMatch(DoublePredicate predicate) {
        return !anyMatch(predicate);
    }

    /**
     * Returns the first element, or an empty result for an empty stream. The stream's lambdas may also run for some of
     * the later elements.
     */
    public OptionalDouble findFirst() {
        return optional(pipeline.findFirst());
    }

    /** Returns the same element as {@link #findFirst}. */
    public OptionalDouble findAny() {
        return findFirst();
    }

    private static OptionalDouble optional(Double value) {
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
