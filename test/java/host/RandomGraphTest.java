package host;

import static org.junit.Assert.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.GpuStream;
import org.junit.Test;

/**
 * Grows two equal graphs of random objects, which may share parts, and runs {@code java.util.stream} on one and jtg on
 * the other. {@code -Dseeds} says how many.
 */
public final class RandomGraphTest extends OnEachBackend {
    private static final int POINTS = 70;

    private interface Term {
        long at(int i);
    }

    private enum Operator {
        ADD(3) {
            @Override
            long apply(long a, long b) {
                return a + b;
            }
        },
        MIX(11) {
            @Override
            long apply(long a, long b) {
                return Long.rotateLeft(a, shift) ^ b;
            }
        };

        final int shift;

        Operator(int shift) {
            this.shift = shift;
        }

        abstract long apply(long a, long b);
    }

    private static class Knob implements Term {
        final String name = "never read";
        short offset;
        boolean isNegated;
        Operator operator;

        @Override
        public long at(int i) {
            return operator.apply(isNegated ? -i : i, offset);
        }
    }

    private static final class Lever extends Knob {
        double gain;

        @Override
        public long at(int i) {
            return (long) (gain * super.at(i));
        }
    }

    private record Table(int[] values) implements Term {
        @Override
        public long at(int i) {
            return values[i % values.length];
        }
    }

    /** Rows may be null, empty or the same. */
    private record Rows(int[][] rows) implements Term {
        @Override
        public long at(int i) {
            int[] row = rows[i % rows.length];
            return row == null ? -1 : row.length == 0 ? -2 : row[i % row.length];
        }
    }

    private record Pair(Operator operator, Term left, Term right) implements Term {
        @Override
        public long at(int i) {
            return right == null ? left.at(i) : operator.apply(left.at(i), right.at(i + 1));
        }
    }

    private record Total(List<Term> terms) implements Term {
        @Override
        public long at(int i) {
            long total = 0;
            for (Term term : terms) {
                total = 31 * total + term.at(i);
            }
            return total;
        }
    }

    private record Choice(Term[] terms) implements Term {
        @Override
        public long at(int i) {
            return terms[i % terms.length].at(i / 2);
        }
    }

    private record Link(int value, Link next) implements Term {
        @Override
        public long at(int i) {
            long total = 0;
            for (Link link = this; link != null; link = link.next) {
                total = total * i + link.value;
            }
            return total;
        }
    }

    /** What the stream writes. */
    private static class Cell {
        long total;
        Operator last;
        int[] history;
        Cell inner;

        @Override
        public String toString() {
            return total + " " + last + Arrays.toString(history) + inner;
        }
    }

    private static final class OddCell extends Cell {}

    private static final class World {
        final Random random;
        final List<Term> made = new ArrayList<>();
        final List<int[]> arrays = new ArrayList<>();
        final Cell[] cells = new Cell[POINTS];
        final Term root;

        World(long seed) {
            random = new Random(seed);
            root = grow(3);
            int kinds = 1 + random.nextInt(3);
            Arrays.setAll(cells, i -> cell(kinds));
            Stream.of(cells).filter(Objects::nonNull).forEach(cell -> cell.inner = cell(kinds));
        }

        Cell cell(int kinds) {
            int kind = random.nextInt(kinds);
            Cell cell = kind == 0 ? new Cell() : new OddCell();
            cell.history = new int[1 + random.nextInt(3)];
            return kind == 2 ? null : cell;
        }

        int[] array() {
            if (arrays.isEmpty() || random.nextInt(3) > 0) {
                arrays.add(new int[1 + random.nextInt(9)]);
            }
            return arrays.get(random.nextInt(arrays.size()));
        }

        Operator operator() {
            return Operator.values()[random.nextInt(2)];
        }

        Term grow(int depth) {
            if (!made.isEmpty() && random.nextInt(6) == 0) {
                return made.get(random.nextInt(made.size()));
            }
            Term term = depth == 0 || depth < 3 && random.nextInt(4) == 0 ? leaf() : branch(depth - 1);
            made.add(term);
            return term;
        }

        Term leaf() {
            return switch (random.nextInt(5)) {
                case 0 -> new Knob();
                case 1 -> new Lever();
                case 2 -> new Table(array());
                case 3 -> new Rows(Stream.generate(() -> random.nextInt(5) == 0 ? null
                        : random.nextInt(5) == 0 ? new int[0] : array()).limit(1 + random.nextInt(4))
                        .toArray(int[][]::new));
                default -> Stream.iterate(new Link(1, null), link -> new Link(random.nextInt(), link))
                        .skip(random.nextInt(30)).findFirst().orElseThrow();
            };
        }

        Term branch(int depth) {
            Term first = grow(depth);
            int shift = random.nextInt(9);
            return switch (random.nextInt(5)) {
                case 0 -> new Total(random.nextBoolean() ? List.of(first, grow(depth))
                        : new ArrayList<>(List.of(grow(depth), first, leaf())));
                case 1 -> new Choice(new Term[] {first, grow(depth)});
                case 2 -> i -> first.at(i + shift) >> shift;
                default -> new Pair(operator(), first, random.nextInt(4) == 0 ? null : grow(depth));
            };
        }

        /** Changes values, and leaves the shape. */
        void stir() {
            arrays.forEach(array -> Arrays.setAll(array, i -> random.nextInt()));
            List<Term> all = new ArrayList<>(made);
            made.stream().filter(Total.class::isInstance).forEach(total -> all.addAll(((Total) total).terms));
            for (Term term : all) {
                if (term instanceof Knob knob) {
                    knob.offset = (short) random.nextInt();
                    knob.isNegated = random.nextBoolean();
                    knob.operator = operator();
                }
                if (term instanceof Lever lever) {
                    lever.gain = random.nextGaussian();
                }
            }
        }

        void step(int i) {
            Cell cell = cells[i];
            if (cell == null) {
                return;
            }
            long value = root.at(i);
            if (cell.inner != null) {
                cell.inner.total ^= value;
            }
            cell.total += value;
            cell.last = value < 0 ? null : value % 2 == 0 ? Operator.ADD : Operator.MIX;
            cell.history[i % cell.history.length] = (int) value;
        }
    }

    /** Each back end gets other graphs. */
    @Test
    public void graphsGiveTheJdksAnswers() {
        int count = Integer.getInteger("seeds", 8) * (backend.equals("cpu") ? 2 : 1);
        for (int number = 0; number < count; number++) {
            long seed = 1_000_003L * number + ((long) backend.hashCode() << 20);
            World java = new World(seed);
            World jtg = new World(seed);
            for (int round = 0; round < 3; round++) {
                java.stir();
                jtg.stir();
                IntStream.range(0, POINTS).forEach(java::step);
                GpuStream.range(0, POINTS).forEach(jtg::step);
                assertEquals("graph " + number + ": " + java.root, Arrays.toString(java.cells),
                        Arrays.toString(jtg.cells));
            }
        }
    }
}
