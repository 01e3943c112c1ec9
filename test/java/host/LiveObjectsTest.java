package host;

import static host.Answers.assertFault;
import static host.Answers.assertRefusal;
import static host.Answers.assertSame;
import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeFalse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jtg.api.GpuArrays;
import jtg.api.GpuStream;
import org.junit.Test;

/** The objects that a lambda reaches. {@link RandomGraphTest} combines their kinds. */
public final class LiveObjectsTest extends OnEachBackend {
    private static int gain;
    private static float[] offsets;

    private record Point(float x, Integer tag) {}

    private static final class Body {
        float position;
        Point target;
        Body friend;
    }

    private static final class Tree {
        int value;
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
        assertRefusal(() -> GpuStream.range(0, 2).forEach(i -> bodies[i].friend = bodies[1 - i]), "reference-write");
        List<Integer> list = new ArrayList<>();
        assertRefusal(() -> GpuStream.range(0, 2).forEach(list::add), "add");
        Map<Integer, Integer> map = new HashMap<>(Map.of(0, 1));
        assertRefusal(() -> GpuStream.range(0, 1).map(map::get).sum(), "get");
    }
}
