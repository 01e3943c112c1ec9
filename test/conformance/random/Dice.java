package random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every choice that makes one kernel. The same seed gives the same choices. */
final class Dice {
    private static final List<Long> INTEGERS = List.of(0L, 1L, -1L, 2L, 3L, 7L, 8L, 31L, 32L, 33L, 63L, 64L, 127L,
            -128L, 255L, 256L, 32767L, -32768L, 65535L, 16777217L, 1L << 30, 2147483647L, 2147483645L, -2147483648L,
            0xFFFFFFFFL, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE);
    private static final List<Double> REALS = List.of(0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 2.0, 8.0, 0.25, 2.5, 3.0, 0.1,
            255.0, 0x1p23, 0x1p31, -0x1p31, 0x1p63, 1e30, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
            Double.NaN);

    private final SplittableRandom random;
    private final List<Type> palette;
    private int names;

    Dice(long seed) {
        random = new SplittableRandom(seed);
        // With few types in a kernel, its values meet each other more often.
        palette = Stream.concat(Stream.of(Type.INT), many(2, 4, () -> of(Type.values())).stream()).toList();
    }

    /** Both ends are included. */
    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    <T> T of(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @SafeVarargs
    final <T> T of(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    <T> List<T> many(int least, int most, Supplier<T> next) {
        return Stream.generate(next).limit(between(least, most)).toList();
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, new Random(random.nextLong()));
        return copy;
    }

    Type type() {
        return of(palette);
    }

    Type numeric() {
        Type type = percent(90) ? type() : of(Type.values());
        return type == Type.BOOLEAN ? Type.INT : type;
    }

    Number value(Type type) {
        if (percent(50)) {
            return type.isFloating() ? of(REALS) : (Number) of(INTEGERS);
        }
        if (type.isFloating()) {
            return between(-2000, 2000) / of(1.0, 8.0, 100.0);
        }
        return percent(70) ? between(-9, 20) : random.nextLong() >> random.nextInt(64);
    }

    /** A name that nothing else in the kernel has. */
    String name(String stem) {
        return stem + names++;
    }

    <T> Menu<T> menu() {
        return new Menu<>();
    }

    /** Alternatives with weights, of which only the chosen one is made. */
    final class Menu<T> {
        private final List<Supplier<T>> tickets = new ArrayList<>();

        Menu<T> add(int weight, Supplier<T> maker) {
            return add(true, weight, maker);
        }

        Menu<T> add(boolean possible, int weight, Supplier<T> maker) {
            for (int i = 0; possible && i < weight; i++) {
                tickets.add(maker);
            }
            return this;
        }

        T choose() {
            return of(tickets).get();
        }
    }
}
