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
 * A stream of {@code int}s on a device. Its methods mean what those of a parallel
 * {@link java.util.stream.IntStream} do. See {@link GpuStream}.
 */
public final class GpuIntStream {
    private final Pipeline<Integer> pipeline;

    GpuIntStream(Pipeline<Integer> pipeline) {
        this.pipeline = pipeline;
    }

    /** This same stream, which is always parallel. */
    public GpuIntStream parallel() {
        return this;
    }

    /** The elements that pass a test. */
    public GpuIntStream filter(IntPredicate predicate) {
        return new GpuIntStream(pipeline.filter(predicate::test));
    }

    /** A function of each element. */
    public GpuIntStream map(IntUnaryOperator mapper) {
        return new GpuIntStream(pipeline.map(NumberType.INTS, mapper::applyAsInt));
    }

    /** A function of each element. */
    public GpuLongStream mapToLong(IntToLongFunction mapper) {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, mapper::applyAsLong));
    }

    /** A function of each element. */
    public GpuDoubleStream mapToDouble(IntToDoubleFunction mapper) {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, mapper::applyAsDouble));
    }

    /** The elements, widened. */
    public GpuLongStream asLongStream() {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, Integer::longValue));
    }

    /** The elements, widened. */
    public GpuDoubleStream asDoubleStream() {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, Integer::doubleValue));
    }

    /** The elements in ascending order. */
    public GpuIntStream sorted() {
        return new GpuIntStream(pipeline.sorted());
    }

    /** At most so many of the first elements. */
    public GpuIntStream limit(long maxSize) {
        return new GpuIntStream(pipeline.slice(0, maxSize));
    }

    /** All but so many of the first elements. */
    public GpuIntStream skip(long n) {
        return new GpuIntStream(pipeline.slice(n, Long.MAX_VALUE));
    }

    /** Runs the action once for each element, in any order. */
    public void forEach(IntConsumer action) {
        pipeline.forEach(action::accept, action);
    }

    /** The elements in a new array. */
    public int[] toArray() {
        return (int[]) pipeline.toArray();
    }

    /** The elements in a new buffer, which stays on the device. */
    public GpuBuffer<int[]> toBuffer() {
        return pipeline.toBuffer(int[].class);
    }

    /** Puts the elements at the start of a buffer, which the lambdas must not use, and gives that slice of it. */
    public GpuBuffer<int[]> toBuffer(GpuBuffer<int[]> target) {
        return pipeline.toBuffer(target);
    }

    /** Combines the identity and then the elements, in order. The operator must be associative. */
    public int reduce(int identity, IntBinaryOperator operator) {
        return pipeline.reduce(identity, operator::applyAsInt);
    }

    /** Combines the elements in order. The operator must be associative. */
    public OptionalInt reduce(IntBinaryOperator operator) {
        return optional(pipeline.reduce(null, operator::applyAsInt));
    }

    /** The least element, by {@code Math.min}. */
    public OptionalInt min() {
        return optional(pipeline.extreme(Math::min));
    }

    /** The greatest element, by {@code Math.max}. */
    public OptionalInt max() {
        return optional(pipeline.extreme(Math::max));
    }

    /** The number of elements. */
    public long count() {
        return pipeline.count();
    }

    /** The sum, which wraps as Java's does. */
    public int sum() {
        return pipeline.fold(value -> value, Monoid.Sum.OF_INTS);
    }

    /** The sum as a {@code long}, divided by the count. */
    public OptionalDouble average() {
        IntSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    /** The count, the sum, the least and the greatest, in one pass. */
    public IntSummaryStatistics summaryStatistics() {
        Summary<Long, Integer> all = pipeline.fold(value -> new Summary<>(1, value.longValue(), value, value),
                new Summary.Merging<>(Monoid.Sum.OF_LONGS, NumberType.INTS, Math::min, Math::max,
                        Integer.MIN_VALUE, Integer.MAX_VALUE));
        return new IntSummaryStatistics(all.count(), all.min(), all.max(), all.sum());
    }

    /** Whether any element passes the test. */
    public boolean anyMatch(IntPredicate predicate) {
        return filter(predicate).findFirst().isPresent();
    }

    /** Whether every element passes the test. */
    public boolean allMatch(IntPredicate predicate) {
        Objects.requireNonNull(predicate);
        return !anyMatch(value -> !predicate.test(value));
    }

    /** Whether no element passes the test. */
    public boolean noneMatch(IntPredicate predicate) {
        return !anyMatch(predicate);
    }

    /** The first element. Stages may also run for some that come after it. */
    public OptionalInt findFirst() {
        return optional(pipeline.findFirst());
    }

    /** The same as {@link #findFirst}. */
    public OptionalInt findAny() {
        return findFirst();
    }

    private static OptionalInt optional(Integer value) {
        return value == null ? OptionalInt.empty() : OptionalInt.of(value);
    }
}
