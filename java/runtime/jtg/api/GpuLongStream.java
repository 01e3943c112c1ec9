package jtg.api;

import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import jtg.internal.device.Monoid;
import jtg.internal.device.NumberType;
import jtg.internal.device.Summary;
import jtg.internal.stream.Pipeline;
import jtg.runtime.GpuBuffer;

/**
 * Runs a pipeline of operations on {@code long} values on a device. Its methods have the same meanings as those of a
 * parallel {@link java.util.stream.LongStream}. {@link GpuStream} creates streams, and each can be used only once.
 */
public final class GpuLongStream {
    private final Pipeline<Long> pipeline;

    GpuLongStream(Pipeline<Long> pipeline) {
        this.pipeline = pipeline;
    }

    /** Returns this stream, which is always parallel. */
    public GpuLongStream parallel() {
        return this;
    }

    /** Returns a stream of the elements that match the predicate. */
    public GpuLongStream filter(LongPredicate predicate) {
        return new GpuLongStream(pipeline.filter(predicate::test));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuLongStream map(LongUnaryOperator mapper) {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, mapper::applyAsLong));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuIntStream mapToInt(LongToIntFunction mapper) {
        return new GpuIntStream(pipeline.map(NumberType.INTS, mapper::applyAsInt));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuDoubleStream mapToDouble(LongToDoubleFunction mapper) {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, mapper::applyAsDouble));
    }

    /** Returns a stream of the elements, converted to {@code double}. */
    public GpuDoubleStream asDoubleStream() {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, Long::doubleValue));
    }

    /** Returns a stream of the elements in ascending order. */
    public GpuLongStream sorted() {
        return new GpuLongStream(pipeline.sorted());
    }

    /** Returns a stream of the first {@code maxSize} elements, or of all the elements if there are fewer. */
    public GpuLongStream limit(long maxSize) {
        return new GpuLongStream(pipeline.slice(0, maxSize));
    }

    /** Returns a stream of the elements that follow the first {@code n}. */
    public GpuLongStream skip(long n) {
        return new GpuLongStream(pipeline.slice(n, Long.MAX_VALUE));
    }

    /** Runs the action once for each element, in any order. */
    public void forEach(LongConsumer action) {
        pipeline.forEach(action::accept);
    }

    /** Returns the elements in a new array. */
    public long[] toArray() {
        return (long[]) pipeline.toArray();
    }

    /** Returns the elements in a new buffer, which stays on the device. */
    public GpuBuffer<long[]> toBuffer() {
        return pipeline.toBuffer(long[].class);
    }

    /**
     * Writes the elements to the start of the target, and returns the slice that holds them. The stream's lambdas must
     * not use the target.
     *
     * @throws IllegalArgumentException if the elements do not fit
     */
    public GpuBuffer<long[]> toBuffer(GpuBuffer<long[]> target) {
        return pipeline.toBuffer(target);
    }

    /**
     * Combines the identity and then the elements, in order, and returns the result. The operator must be associative,
     * but need not be commutative.
     */
    public long reduce(long identity, LongBinaryOperator operator) {
        return pipeline.reduce(identity, operator::applyAsLong);
    }

    /**
     * Combines the elements in order, and returns the result, which is empty for an empty stream. The operator must be
     * associative, but need not be commutative.
     */
    public OptionalLong reduce(LongBinaryOperator operator) {
        return optional(pipeline.reduce(null, operator::applyAsLong));
    }

    /** Returns the least element, as {@code Math.min} chooses it. The result is empty for an empty stream. */
    public OptionalLong min() {
        return optional(pipeline.extreme(Math::min));
    }

    /** Returns the greatest element, as {@code Math.max} chooses it. The result is empty for an empty stream. */
    public OptionalLong max() {
        return optional(pipeline.extreme(Math::max));
    }

    /** Returns the number of elements. */
    public long count() {
        return pipeline.count();
    }

    /** Returns the sum of the elements, which wraps around on overflow as Java's addition does. */
    public long sum() {
        return pipeline.fold(value -> value, Monoid.Sum.OF_LONGS);
    }

    /**
     * Returns the arithmetic mean of the elements, which are summed as a {@code long}. The result is empty for an empty
     * stream.
     */
    public OptionalDouble average() {
        LongSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    /** Returns the count, the sum, the minimum and the maximum of the elements, computed in one pass. */
    public LongSummaryStatistics summaryStatistics() {
        Summary<Long, Long> all = pipeline.fold(value -> new Summary<>(1, value.longValue(), value, value),
                new Summary.Merging<>(Monoid.Sum.OF_LONGS, NumberType.LONGS, Math::min, Math::max,
                        Long.MIN_VALUE, Long.MAX_VALUE));
        return new LongSummaryStatistics(all.count(), all.min(), all.max(), all.sum());
    }

    /** Returns whether any element matches the predicate. */
    public boolean anyMatch(LongPredicate predicate) {
        return filter(predicate).findFirst().isPresent();
    }

    /** Returns whether every element matches the predicate. */
    public boolean allMatch(LongPredicate predicate) {
        Objects.requireNonNull(predicate);
        return !anyMatch(value -> !predicate.test(value));
    }

    /** Returns whether no element matches the predicate. */
    public boolean noneMatch(LongPredicate predicate) {
        return !anyMatch(predicate);
    }

    /**
     * Returns the first element, or an empty result for an empty stream. The stream's lambdas may also run for some of
     * the later elements.
     */
    public OptionalLong findFirst() {
        return optional(pipeline.findFirst());
    }

    /** Returns the same element as {@link #findFirst}. */
    public OptionalLong findAny() {
        return findFirst();
    }

    private static OptionalLong optional(Long value) {
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }
}
