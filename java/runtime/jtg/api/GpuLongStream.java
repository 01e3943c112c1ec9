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
 * A stream of {@code long}s on a device. Its methods mean what those of a parallel
 * {@link java.util.stream.LongStream} do. See {@link GpuStream}.
 */
public final class GpuLongStream {
    private final Pipeline<Long> pipeline;

    GpuLongStream(Pipeline<Long> pipeline) {
        this.pipeline = pipeline;
    }

    /** This same stream, which is always parallel. */
    public GpuLongStream parallel() {
        return this;
    }

    /** The elements that pass a test. */
    public GpuLongStream filter(LongPredicate predicate) {
        return new GpuLongStream(pipeline.filter(predicate::test));
    }

    /** A function of each element. */
    public GpuLongStream map(LongUnaryOperator mapper) {
        return new GpuLongStream(pipeline.map(NumberType.LONGS, mapper::applyAsLong));
    }

    /** A function of each element. */
    public GpuIntStream mapToInt(LongToIntFunction mapper) {
        return new GpuIntStream(pipeline.map(NumberType.INTS, mapper::applyAsInt));
    }

    /** A function of each element. */
    public GpuDoubleStream mapToDouble(LongToDoubleFunction mapper) {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, mapper::applyAsDouble));
    }

    /** The elements, widened. */
    public GpuDoubleStream asDoubleStream() {
        return new GpuDoubleStream(pipeline.map(NumberType.DOUBLES, Long::doubleValue));
    }

    /** The elements in ascending order. */
    public GpuLongStream sorted() {
        return new GpuLongStream(pipeline.sorted());
    }

    /** At most so many of the first elements. */
    public GpuLongStream limit(long maxSize) {
        return new GpuLongStream(pipeline.slice(0, maxSize));
    }

    /** All but so many of the first elements. */
    public GpuLongStream skip(long n) {
        return new GpuLongStream(pipeline.slice(n, Long.MAX_VALUE));
    }

    /** Runs the action once for each element, in any order. */
    public void forEach(LongConsumer action) {
        pipeline.forEach(action::accept);
    }

    /** The elements in a new array. */
    public long[] toArray() {
        return (long[]) pipeline.toArray();
    }

    /** The elements in a new buffer, which stays on the device. */
    public GpuBuffer<long[]> toBuffer() {
        return pipeline.toBuffer(long[].class);
    }

    /** Puts the elements at the start of a buffer, which the lambdas must not use, and gives that slice of it. */
    public GpuBuffer<long[]> toBuffer(GpuBuffer<long[]> target) {
        return pipeline.toBuffer(target);
    }

    /** Combines the identity and then the elements, in order. The operator must be associative. */
    public long reduce(long identity, LongBinaryOperator operator) {
        return pipeline.reduce(identity, operator::applyAsLong);
    }

    /** Combines the elements in order. The operator must be associative. */
    public OptionalLong reduce(LongBinaryOperator operator) {
        return optional(pipeline.reduce(null, operator::applyAsLong));
    }

    /** The least element, by {@code Math.min}. */
    public OptionalLong min() {
        return optional(pipeline.extreme(Math::min));
    }

    /** The greatest element, by {@code Math.max}. */
    public OptionalLong max() {
        return optional(pipeline.extreme(Math::max));
    }

    /** The number of elements. */
    public long count() {
        return pipeline.count();
    }

    /** The sum, which wraps as Java's does. */
    public long sum() {
        return pipeline.fold(value -> value, Monoid.Sum.OF_LONGS);
    }

    /** The sum as a {@code long}, divided by the count. */
    public OptionalDouble average() {
        LongSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    /** The count, the sum, the least and the greatest, in one pass. */
    public LongSummaryStatistics summaryStatistics() {
        Summary<Long, Long> all = pipeline.fold(value -> new Summary<>(1, value.longValue(), value, value),
                new Summary.Merging<>(Monoid.Sum.OF_LONGS, NumberType.LONGS, Math::min, Math::max,
                        Long.MIN_VALUE, Long.MAX_VALUE));
        return new LongSummaryStatistics(all.count(), all.min(), all.max(), all.sum());
    }

    /** Whether any element passes the test. */
    public boolean anyMatch(LongPredicate predicate) {
        return filter(predicate).findFirst().isPresent();
    }

    /** Whether every element passes the test. */
    public boolean allMatch(LongPredicate predicate) {
        Objects.requireNonNull(predicate);
        return !anyMatch(value -> !predicate.test(value));
    }

    /** Whether no element passes the test. */
    public boolean noneMatch(LongPredicate predicate) {
        return !anyMatch(predicate);
    }

    /** The first element. Stages may also run for some that come after it. */
    public OptionalLong findFirst() {
        return optional(pipeline.findFirst());
    }

    /** The same as {@link #findFirst}. */
    public OptionalLong findAny() {
        return findFirst();
    }

    private static OptionalLong optional(Long value) {
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }
}
