package jtg.api;

import java.util.IntSummaryStatistics;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import jtg.internal.device.Monoid;
import jtg.internal.device.NumberType;
import jtg.internal.device.Summary;
import jtg.internal.stream.Pipeline;
import jtg.runtime.GpuBuffer;

/**
 * Runs a pipeline of operations on {@code int} values on a device. Its methods have the same meanings as those of a
 * parallel {@link java.util.stream.IntStream}. {@link GpuStream} creates streams, and each can be used only once.
 */
public final class GpuIntStream {
    private final Pipeline<Integer> pipeline;

    GpuIntStream(Pipeline<Integer> pipeline) {
        this.pipeline = pipeline;
    }

    /** Returns this stream, which is always parallel. */
    public GpuIntStream parallel() {
        return this;
    }

    /** Returns a stream of the elements that match the predicate. */
    public GpuIntStream filter(IntPredicate predicate) {
        return new GpuIntStream(pipeline.filter(predicate::test));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuIntStream map(IntUnaryOperator mapper) {
        return new GpuIntStream(pipeline.map(NumberType.INTS, mapper::applyAsInt));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuLongStream mapToLong(IntToLongFunction mapper) {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, mapper::applyAsLong));
    }

    /** Returns a stream of the results of applying the function to each element. */
    public GpuDoubleStream mapToDouble(IntToDoubleFunction mapper) {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, mapper::applyAsDouble));
    }

    /** Returns a stream of the elements, converted to {@code long}. */
    public GpuLongStream asLongStream() {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, Integer::longValue));
    }

    /** Returns a stream of the elements, converted to {@code double}. */
    public GpuDoubleStream asDoubleStream() {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, Integer::doubleValue));
    }

    /** Returns a stream of the elements in ascending order. */
    public GpuIntStream sorted() {
        return new GpuIntStream(pipeline.sorted());
    }

    /** Returns a stream of the first {@code maxSize} elements, or of all the elements if there are fewer. */
    public GpuIntStream limit(long maxSize) {
        return new GpuIntStream(pipeline.slice(0, maxSize));
    }

    /** Returns a stream of the elements that follow the first {@code n}. */
    public GpuIntStream skip(long n) {
        return new GpuIntStream(pipeline.slice(n, Long.MAX_VALUE));
    }

    /** Runs the action once for each element, in any order. */
    public void forEach(IntConsumer action) {
        pipeline.forEach(action::accept, action);
    }

    /** Returns the elements in a new array. */
    public int[] toArray() {
        return (int[]) pipeline.toArray();
    }

    /** Returns the elements in a new buffer, which stays on the device. */
    public GpuBuffer<int[]> toBuffer() {
        return pipeline.toBuffer(int[].class);
    }

    /**
     * Writes the elements to the start of the target, and returns the slice that holds them. The stream's lambdas must
     * not use the target.
     *
     * @throws IllegalArgumentException if the elements do not fit
     */
    public GpuBuffer<int[]> toBuffer(GpuBuffer<int[]> target) {
        return pipeline.toBuffer(target);
    }

    /**
     * Combines the identity and then the elements, in order, and returns the result. The operator must be associative,
     * but need not be commutative.
     */
    public int reduce(int identity, IntBinaryOperator operator) {
        return pipeline.reduce(identity, operator::applyAsInt);
    }

    /**
     * Combines the elements in order, and returns the result, which is empty for an empty stream. The operator must be
     * associative, but need not be commutative.
     */
    public OptionalInt reduce(IntBinaryOperator operator) {
        return optional(pipeline.reduce(null, operator::applyAsInt));
    }

    /** Returns the least element, as {@code Math.min} chooses it. The result is empty for an empty stream. */
    public OptionalInt min() {
        return optional(pipeline.extreme(Math::min));
    }

    /** Returns the greatest element, as {@code Math.max} chooses it. The result is empty for an empty stream. */
    public OptionalInt max() {
        return optional(pipeline.extreme(Math::max));
    }

    /** Returns the number of elements. */
    public long count() {
        return pipeline.count();
    }

    /** Returns the sum of the elements, which wraps around on overflow as Java's addition does. */
    public int sum() {
        return pipeline.fold(value -> value, Monoid.Sum.OF_INTS);
    }

    /**
     * Returns the arithmetic mean of the elements, which are summed as a {@code long}. The result is empty for an empty
     * stream.
     */
    public OptionalDouble average() {
        IntSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    /** Returns the count, the sum, the minimum and the maximum of the elements, computed in one pass. */
    public IntSummaryStatistics summaryStatistics() {
        Summary<Long, Integer> all = pipeline.fold(value -> new Summary<>(1, value.longValue(), value, value),
                new Summary.Merging<>(Monoid.Sum.OF_LONGS, NumberType.INTS, Math::min, Math::max,
                        Integer.MIN_VALUE, Integer.MAX_VALUE));
        return new IntSummaryStatistics(all.count(), all.min(), all.max(), all.sum());
    }

    /** Returns whether any element matches the predicate. */
    public boolean anyMatch(IntPredicate predicate) {
        return filter(predicate).findFirst().isPresent();
    }

    /** Returns whether every element matches the predicate. */
    public boolean allMatch(IntPredicate predicate) {
        Objects.requireNonNull(predicate);
        return !anyMatch(value -> !predicate.test(value));
    }

    /** Returns whether no element matches the predicate. */
    public boolean noneMatch(IntPredicate predicate) {
        return !anyMatch(predicate);
    }

    /**
     * Returns the first element, or an empty result for an empty stream. The stream's lambdas may also run for some of
     * the later elements.
     */
    public OptionalInt findFirst() {
        return optional(pipeline.findFirst());
    }

    /** Returns the same element as {@link #findFirst}. */
    public OptionalInt findAny() {
        return findFirst();
    }

    private static OptionalInt optional(Integer value) {
        return value == null ? OptionalInt.empty() : OptionalInt.of(value);
    }
}
