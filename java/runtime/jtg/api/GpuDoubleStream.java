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
 * A stream of {@code double}s on a device. Its methods mean what those of a parallel
 * {@link java.util.stream.DoubleStream} do. See {@link GpuStream}.
 */
public final class GpuDoubleStream {
    private final Pipeline<Double> pipeline;

    GpuDoubleStream(Pipeline<Double> pipeline) {
        this.pipeline = pipeline;
    }

    /** This same stream, which is always parallel. */
    public GpuDoubleStream parallel() {
        return this;
    }

    /** The elements that pass a test. */
    public GpuDoubleStream filter(DoublePredicate predicate) {
        return new GpuDoubleStream(pipeline.filter(predicate::test));
    }

    /** A function of each element. */
    public GpuDoubleStream map(DoubleUnaryOperator mapper) {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, mapper::applyAsDouble));
    }

    /** A function of each element. */
    public GpuIntStream mapToInt(DoubleToIntFunction mapper) {
        return new GpuIntStream(pipeline.map(NumberType.INTS, mapper::applyAsInt));
    }

    /** A function of each element. */
    public GpuLongStream mapToLong(DoubleToLongFunction mapper) {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, mapper::applyAsLong));
    }

    /** The elements in ascending order. */
    public GpuDoubleStream sorted() {
        return new GpuDoubleStream(pipeline.sorted());
    }

    /** At most so many of the first elements. */
    public GpuDoubleStream limit(long maxSize) {
        return new GpuDoubleStream(pipeline.slice(0, maxSize));
    }

    /** All but so many of the first elements. */
    public GpuDoubleStream skip(long n) {
        return new GpuDoubleStream(pipeline.slice(n, Long.MAX_VALUE));
    }

    /** Runs the action once for each element, in any order. */
    public void forEach(DoubleConsumer action) {
        pipeline.forEach(action::accept);
    }

    /** The elements in a new array. */
    public double[] toArray() {
        return (double[]) pipeline.toArray();
    }

    /** The elements in a new buffer, which stays on the device. */
    public GpuBuffer<double[]> toBuffer() {
        return pipeline.toBuffer(double[].class);
    }

    /** Puts the elements at the start of a buffer, which the lambdas must not use, and gives that slice of it. */
    public GpuBuffer<double[]> toBuffer(GpuBuffer<double[]> target) {
        return pipeline.toBuffer(target);
    }

    /** Combines the identity and then the elements, in order. The operator must be associative. */
    public double reduce(double identity, DoubleBinaryOperator operator) {
        return pipeline.reduce(identity, operator::applyAsDouble);
    }

    /** Combines the elements in order. The operator must be associative. */
    public OptionalDouble reduce(DoubleBinaryOperator operator) {
        return optional(pipeline.reduce(null, operator::applyAsDouble));
    }

    /** The least element, by {@code Math.min}. */
    public OptionalDouble min() {
        return optional(pipeline.extreme(Math::min));
    }

    /** The greatest element, by {@code Math.max}. */
    public OptionalDouble max() {
        return optional(pipeline.extreme(Math::max));
    }

    /** The number of elements. */
    public long count() {
        return pipeline.count();
    }

    /** The sum, with compensation for rounding. It has the same bits on every device and in every run. */
    public double sum() {
        return pipeline.fold(value -> new CompensatedSum(value, 0), new CompensatedSum.Adding()).value();
    }

    /** The {@link #sum} divided by the count. */
    public OptionalDouble average() {
        Summary<CompensatedSum, Double> all = summary();
        return all.count() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.sum().value() / all.count());
    }

    /** The count, the sum, the least and the greatest, in one pass. */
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

    /** Whether any element passes the test. */
    public boolean anyMatch(DoublePredicate predicate) {
        return filter(predicate).findFirst().isPresent();
    }

    /** Whether every element passes the test. */
    public boolean allMatch(DoublePredicate predicate) {
        Objects.requireNonNull(predicate);
        return !anyMatch(value -> !predicate.test(value));
    }

    /** Whether no element passes the test. */
    public boolean noneMatch(DoublePredicate predicate) {
        return !anyMatch(predicate);
    }

    /** The first element. Stages may also run for some that come after it. */
    public OptionalDouble findFirst() {
        return optional(pipeline.findFirst());
    }

    /** The same as {@link #findFirst}. */
    public OptionalDouble findAny() {
        return findFirst();
    }

    private static OptionalDouble optional(Double value) {
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
