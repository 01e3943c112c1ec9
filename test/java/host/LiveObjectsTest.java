package host;

import static host.Answers.assertFault;
import static host.Answers.assertRefusal;
import static host.Answers.assertSame;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.GpuArrays;
import jtg.api.GpuStream;
import org.junit.Test;

/** The objects that a lambda reaches. {@link RandomGraphTest} combines their kinds. */
public final class LiveObjectsTest extends OnEachBackend {
    private static int gain;
    private static float[] offsets;

    private record Point(float x, Integer tag) {
        static final Point LEFT = new Point(-1, 0);
        static final Point RIGHT = new Point(1, 0);
    }

    private static final class Body {
        float position;
        Point target;
        Body friend;
    }

    private static class Bin {
        int count;
        short small;
        double weight;
    }

    private static final class LargeBin extends Bin {}

    private interface State {}

    private record Dead() implements State {
        static final Dead FOR_GOOD = new Dead();
    }

    private enum Fate {
        EARLY, LATE;

        final Dead end = new Dead();
    }

    private record Pair<A, B>(A first, B second) implements State {}

    private static final class Tree {
        int value;
        Tree other;
        Tree next;

        int depth() {
            return 1 + (next == null ? 0 : next.depth());
        }
    }

    private static Tree chain(int length) {
        Tree first = null;
        for (int i = 0; i < length; i++) {
            Tree tree = new Tree();
            tree.value = i;
            tree.next = first;
            first = tree;
        }
        return first;
    }

    @Test
    public void staticFieldsAreReadAtEachCall() {
        for (int round = 1; round < 4; round++) {
            gain = round;
            offsets = new float[round];
            offsets[round - 1] = 0.5f;
            float[] out = new float[2];
            GpuArrays.setAll(out, i -> i * gain + offsets[offsets.length - 1]);
            assertSame("round " + round, new float[] {0.5f, round + 0.5f}, out);
        }
    }

    @Test
    public void twoNamesOfOneArraySeeEachOthersWrites() {
        int[] first = new int[4];
        for (int[] second : List.of(new int[4], first)) {
            GpuStream.range(0, 4).forEach(i -> {
                first[i] = 5;
                second[i] += 2;
            });
            assertEquals(second == first ? 7 : 2, second[3]);
        }
    }

    @Test
    public void objectsAreUpdatedInPlaceAndGetNewValues() {
        List<Body> bodies = Stream.generate(Body::new).limit(50).toList();
        GpuStream.range(0, bodies.size()).forEach(i -> {
            Body body = bodies.get(i);
            body.position += i;
            body.target = i % 2 == 0 ? null : new Point(i / 2f, i > 9 ? null : i);
        });
        assertEquals(49, bodies.get(49).position, 0);
        assertEquals(Arrays.asList(null, new Point(1.5f, 3), new Point(5.5f, null)),
                Arrays.asList(bodies.get(2).target, bodies.get(3).target, bodies.get(11).target));

        Point[] points = new Point[3];
        GpuArrays.setAll(points, i -> new Point(i, -i));
        assertEquals(new Point(2, -2), points[2]);
        GpuArrays.setAll(points, i -> i == 0 ? Point.LEFT : Point.RIGHT);
        assertTrue(points[0] == Point.LEFT && points[2] == Point.RIGHT);
    }

    @Test
    public void sharedUpdatesOfMixedClassesAllCount() {
        Bin[] bins = {new Bin(), new LargeBin(), null};
        Bin first = new Bin();
        Bin second = new LargeBin();
        GpuStream.range(0, 60_000).forEach(i -> {
            Bin bin = bins[i % 3];
            if (bin != null) {
                bin.count++;
                bin.small++;
                bin.weight += 0.5;
            }
            (i % 3 == 0 ? first : second).count += 2;
        });
        assertEquals(List.of(20_000, (short) 20_000, 10_000.0, 40_000, 80_000),
                List.of(bins[0].count, bins[1].small, bins[1].weight, first.count, second.count));
    }

    /** No atomic could do this, so it would be refused if the objects might be shared. */
    @Test
    public void eachElementOfAMixedArrayIsItsWorkItemsOwn() {
        Bin[] bins = new Bin[40];
        Arrays.setAll(bins, i -> i % 5 == 0 ? null : i % 2 == 0 ? new Bin() : new LargeBin());
        GpuStream.range(0, bins.length).filter(i -> bins[i] != null).forEach(i -> {
            if (i > bins[i].count) {
                bins[i].count = i;
                bins[i].weight = -i;
            }
        });
        assertEquals(List.of(38, -39.0), List.of(bins[38].count, bins[39].weight));
    }

    @Test
    public void aStoredObjectThatExistsKeepsItsIdentity() {
        Dead own = new Dead();
        Body[] bodies = {new Body(), new Body(), new Body(), new Body()};
        State[] states = new State[4];
        assertEquals(1, GpuStream.range(0, 4).filter(i -> {
            bodies[i].friend = bodies[3 - i];
            states[i] = i == 0 ? Dead.FOR_GOOD : i == 1 ? own : i == 2 ? new Dead() : new Pair<>(bodies[i], i > 0);
            return states[i] == own;
        }).count());
        Pair<?, ?> pair = (Pair<?, ?>) states[3];
        assertTrue(states[0] == Dead.FOR_GOOD && states[1] == own && bodies[1].friend == bodies[2]);
        assertTrue(states[2] instanceof Dead && states[2] != own && states[2] != Dead.FOR_GOOD);
        assertTrue(pair.first == bodies[3] && pair.second == Boolean.TRUE);
        assertEquals(1, GpuStream.range(0, 4).filter(i -> (i < 9 ? Dead.FOR_GOOD : new Dead()) == states[i]).count());
        GpuArrays.setAll(states, i -> Fate.values()[i % 2].end);
        assertTrue(states[2] == Fate.EARLY.end && states[3] == Fate.LATE.end);
    }

    @Test
    public void theJdksCombinatorsWork() {
        Function<Integer, Integer> twice = x -> 2 * x;
        Function<Integer, Integer> both = twice.andThen(x -> x + 1).compose(UnaryOperator.identity());
        Comparator<Point> order = Comparator.<Point>comparingDouble(Point::x)
                .thenComparing(Comparator.comparingInt(Point::tag));
        IntUnaryOperator all = i -> order.compare(new Point(i / 2, both.apply(i)), new Point(1, 5));
        assertSame("the signs", new int[] {-1, -1, 0, 1, 1}, GpuStream.range(0, 5).map(all).toArray());
    }

    @Test
    public void aStackOfObjectsWalksATree() {
        Tree root = chain(5);
        root.other = chain(4);
        root.next.other = chain(3);
        IntUnaryOperator total = least -> {
            Tree[] stack = new Tree[32];
            int sum = 0;
            stack[0] = root;
            for (int size = 1; size > 0; ) {
                Tree tree = stack[--size];
                if (tree != null && tree.value >= least) {
                    sum += tree.value;
                    stack[size++] = tree.next;
                    stack[size++] = tree.other;
                }
            }
            return sum;
        };
        assertSame("the sums", IntStream.range(0, 5).map(total).toArray(), GpuStream.range(0, 5).map(total).toArray());
    }

    @Test
    public void aLoopFollowsLongChainsAndCycles() {
        Tree ring = chain(100_000);
        Tree last = ring;
        while (last.next != null) {
            last = last.next;
        }
        last.next = ring;
        IntUnaryOperator walk = steps -> {
            Tree tree = ring;
            for (int step = 0; step < steps * 100; step++) {
                tree = tree.next;
            }
            return tree.value;
        };
        assertSame("the ring", IntStream.range(0, 30).map(walk).toArray(), GpuStream.range(0, 30).map(walk).toArray());
    }

    @Test
    public void aNullOrABadIndexIsJavasFault() {
        Body lonely = new Body();
        assertFault(NullPointerException.class, () -> GpuStream.range(0, 2).forEach(i -> lonely.friend.position++));
        int[][] jagged = {{1, 2}, {3}, {4, 5}};
        int[] column = new int[3];
        assertEquals("Index 1 out of bounds for length 1", assertFault(ArrayIndexOutOfBoundsException.class,
                () -> GpuArrays.setAll(column, i -> jagged[i][1])).getMessage());
    }

    private static IntStream depths(Tree tree) {
        return IntStream.of(GpuStream.range(0, 2).map(i -> tree.depth() + i).toArray());
    }

    @Test
    public void recursionFollowsATreeButNotACycle() {
        assertEquals(41, depths(chain(20)).sum());
        assumeFalse(onJvm());
        Tree ring = chain(3);
        ring.next.next.next = ring;
        assertRefusal(() -> depths(ring), "Tree.next");
        assertRefusal(() -> depths(chain(600)), "Tree.next");
        assertRefusal(() -> depths(chain(100_000)), "Tree.next");
    }

    @Test
    public void whatCannotBeWrittenBackIsRefused() {
        assumeFalse(onJvm());
        Body[] bodies = {new Body(), new Body()};
        assertRefusal(() -> GpuStream.range(0, 2).forEach(i -> bodies[i].friend = new Body()), "reference-write");
        List<Body> view = Collections.unmodifiableList(Arrays.asList(bodies));
        assertRefusal(() -> GpuStream.range(0, 2).forEach(i -> bodies[i] = view.get(i).friend), "may be a view");
        List<Integer> list = new ArrayList<>();
        assertRefusal(() -> GpuStream.range(0, 2).forEach(list::add), "add");
        Map<Integer, Integer> map = new HashMap<>(Map.of(0, 1));
        assertRefusal(() -> GpuStream.range(0, 1).map(map::get).sum(), "get");
    }
}
