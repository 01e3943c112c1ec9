package batch;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import jtg.api.GpuDeviceClassTarget;
import jtg.api.JavaToGpu;
import jtg.internal.scope.TaskQueue;
import jtg.runtime.GpuDevice;
import jtg.spark.batch.ArrayArguments;
import jtg.spark.batch.ArrayResults;
import jtg.spark.batch.Batch;
import jtg.spark.batch.Numbers;
import jtg.spark.batch.Queues;
import jtg.spark.batch.Unsuitable;
import org.junit.Test;

public final class BatchTest {
    private static final int ROWS = 1000;

    private final Numbers longs = new Numbers(long.class);
    private final Numbers doubles = new Numbers(double.class);

    private interface Check {
        void on(TaskQueue queue) throws Unsuitable;
    }

    private static void onEachDevice(Check check) throws Unsuitable {
        for (GpuDevice device : JavaToGpu.devices()) {
            if (device.departures().isEmpty() && device.has("fp64")) {
                Queues.Place place = new Queues.Place(device.id(), 1);
                TaskQueue queue = Queues.borrow(place);
                assertEquals(device.id(), queue.device().id());
                check.on(queue);
                Queues.giveBack(place, queue, false);
                assertSame(queue, Queues.borrow(place));
                Queues.giveBack(place, queue, false);
            }
        }
        assertEquals(0, Queues.countLent());
    }

    private Batch batchOf(UnaryOperator<Object> function) {
        Numbers from = longs;
        Numbers to = doubles;
        Batch batch = new Batch(row -> to.set(row, function.apply(from.get(row))), List.of(from), to);
        batch.reserve(ROWS);
        Arrays.setAll((long[]) from.values, row -> row);
        return batch;
    }

    @Test
    public void nullsAndCapturedArraysWorkBatchAfterBatch() throws Unsuitable {
        double[] table = new double[5000];
        Batch batch = batchOf(x -> x == null ? null : (Object) table[(int) (long) x]);
        longs.isNull[3] = true;
        onEachDevice(queue -> {
            double fresh = table[0] + 1;
            Arrays.setAll(table, i -> fresh + i);
            for (int first : new int[] {0, 2000}) {
                Arrays.setAll((long[]) longs.values, row -> first + row);
                assertTrue(batch.run(queue, ROWS));
                for (int row = 0; row < ROWS; row++) {
                    assertEquals(row == 3 ? null : (Object) (fresh + first + row), doubles.get(row));
                }
            }
        });
    }

    @Test
    public void aFaultSpoilsOnlyItsOwnBatch() throws Unsuitable {
        Batch batch = batchOf(x -> (double) (100 / ((long) x - 900)));
        onEachDevice(queue -> {
            String reason = assertThrows(Unsuitable.class, () -> batch.run(queue, ROWS)).getMessage();
            assertTrue(reason, reason.startsWith("BatchTest.java:") && reason.contains("division by zero"));
            assertTrue(batch.run(queue, 900));
            assertEquals(-100.0, doubles.get(899));
        });
    }

    @Test
    public void resultsThatNeedMoreRoomRunAgain() throws Unsuitable {
        onEachDevice(queue -> {
            ArrayArguments from = new ArrayArguments(int.class);
            ArrayResults to = new ArrayResults(int.class);
            Batch batch = new Batch(row -> to.set(row, from.get(row)), List.of(from), to);
            for (boolean hasRoom : new boolean[] {false, true}) {
                batch.reserve(ROWS);
                Arrays.setAll(from.rows, row -> row == 0 ? null : new int[row % 10]);
                ((int[]) from.rows[9])[8] = 77;
                assertEquals(hasRoom, batch.run(queue, 10));
            }
            assertArrayEquals(new int[] {ArrayResults.NULL, 1, 2, 3, 4, 5, 6, 7, 8, 9}, Arrays.copyOf(to.lengths, 10));
            assertEquals(77, to.elements.get(9 * to.stride + 8));
        });
    }

    @Test
    public void aFunctionWithEffectsIsNeverRun() throws Unsuitable {
        int[] calls = new int[1];
        Batch batch = batchOf(x -> (double) calls[0]++);
        assertThrows(Unsuitable.class, batch::inspect);
        Batch counts = batchOf(x -> {
            calls[0]++;
            return 0.0;
        });
        onEachDevice(queue -> assertEquals("it changes state that outlasts the call",
                assertThrows(Unsuitable.class, () -> counts.run(queue, ROWS)).getMessage()));
        assertEquals(0, calls[0]);
    }

    @Test
    public void onlyMathThatMayDifferFromTheJvmsIsInexact() throws Unsuitable {
        assertTrue(batchOf(x -> Math.exp((long) x)).inspect().hasInexactMath());
        assertFalse(batchOf(x -> StrictMath.exp((long) x) % Math.sqrt((long) x)).inspect().hasInexactMath());
    }

    private static GpuDevice gpu(String id, String uuid) {
        return new GpuDevice(id, id.split(":")[0], "", "", GpuDeviceClassTarget.DGPU, "", "", uuid, 0, 0, 0, 0, 0,
                List.of(), List.of(), null, 0, 0, 0, 0, null, null, null);
    }

    @Test
    public void anAddressIsANumberAUuidOrAnId() {
        List<GpuDevice> devices = List.of(gpu("cuda:1", "bb22"), gpu("cuda:0", "aa11"), gpu("opencl:0", "aa11"));
        assertEquals(List.of("cuda:0", "cuda:1", "cuda:0", "opencl:0"), List.of("0", "1", "GPU-AA-11", "opencl:0")
                .stream().map(address -> Queues.find(address, devices).id()).toList());
        assertThrows(IllegalStateException.class, () -> Queues.find("2", devices));
    }
}
