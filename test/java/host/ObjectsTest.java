package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assume.assumeFalse;

import java.util.List;
import jtg.api.GPU;
import jtg.api.GpuPreparedLauncher;
import jtg.api.JavaToGpu;
import jtg.api.annotations.GPUStruct;
import jtg.api.pointers.global.GlobalIntPtr;
import jtg.api.types.floats.Float2;
import jtg.runtime.GpuBuffer;
import jtg.runtime.GpuRuntimeKernelExecutionException;
import org.junit.Test;

/** Objects keep their identities across a launch. RandomStateTest tries these in combination. */
public final class ObjectsTest extends OnEachBackend {
    private static final int MOVE = 0;
    private static final int RESPAWN = 1;
    private static final int SWAP = 2;
    private static final int CLEAR = 3;
    private static final int COUNT = 4;
    private static final int FILL = 5;
    private static final int STORE_THEN_EDIT = 6;
    private static final int PRICE = 7;

    record Cents(int value) {
        Cents {
            value *= 100;
        }
    }

    @GPUStruct
    static final class Ball {
        Float2 position = new Float2();
        Cents price;
        int age = 1;
    }

    @jtg.api.annotations.GPU
    static void change(int how, Ball model, Ball[] balls, int[] out) {
        Ball first = balls[0];
        switch (how) {
            case MOVE -> first.position.x += model.position.x;
            case RESPAWN -> {
                first.age += 10;
                first.position = first.position.add(model.position);
                balls[0] = new Ball();
            }
            case SWAP -> {
                balls[0] = balls[1];
                balls[1] = first;
            }
            case CLEAR -> balls[0] = null;
            case COUNT -> {
                for (Ball ball : balls) {
                    out[0] += ball == null ? 1 : ball.price == null ? 10 : 100;
                }
                out[0] += model.price == null ? 1000 : 0;
            }
            case FILL -> {
                Ball only = new Ball();
                balls[0] = only;
                balls[1] = only;
            }
            case STORE_THEN_EDIT -> {
                Ball made = new Ball();
                balls[1] = made;
                made.age = 9;
                made.position.y = 4;
            }
            default -> first.price = new Cents(7);
        }
    }

    @jtg.api.annotations.GPU
    static void view(int[] x) {
        GlobalIntPtr first = GPU.global(x);
        x[0] = 5;
        x[1] = first.value;
        x[2] = first.get();
        first.set(7);
        x[3] = first.value;
    }

    private final Ball model = new Ball();
    private final Ball one = new Ball();
    private final Ball two = new Ball();
    private final Ball[] balls = {one, two, null};
    private final int[] out = new int[1];

    private void change(int how) {
        change(how, model, balls, out);
    }

    @Test
    public void theHostsOwnObjectsAreUpdated() {
        Float2 position = one.position;
        Cents price = new Cents(2);
        two.price = price;
        model.position.x = 3;
        change(MOVE);
        change(PRICE);
        assertArrayEquals(new Ball[] {one, two, null}, balls);
        assertSame(position, one.position);
        assertSame(price, two.price);
        assertEquals(List.of(3f, 700, 200), List.of(position.x, one.price.value(), price.value()));
    }

    @Test
    public void aReplacedObjectKeepsWhatWasDoneToIt() {
        Float2 position = one.position;
        model.position.x = 3;
        change(RESPAWN);
        assertNotSame(one, balls[0]);
        assertEquals(List.of(1, 11, 3f, 0f), List.of(balls[0].age, one.age, one.position.x, position.x));
    }

    @Test
    public void objectsMoveAndAreShared() {
        change(SWAP);
        assertArrayEquals(new Ball[] {two, one, null}, balls);
        change(FILL);
        assertSame(balls[0], balls[1]);
        change(STORE_THEN_EDIT);
        assertEquals(List.of(1, 9, 4f), List.of(balls[0].age, balls[1].age, balls[1].position.y));
    }

    @Test
    public void nullIsNull() {
        two.price = new Cents(1);
        change(COUNT);
        assertEquals(1111, out[0]);
        change(CLEAR);
        assertNull(balls[0]);
        assertEquals("null-reference",
                assertThrows(GpuRuntimeKernelExecutionException.class, () -> change(MOVE)).blocker());
    }

    @Test
    public void aFaultLeavesArraysAndObjectsAsTheyWere() {
        model.position = null;
        assertThrows(GpuRuntimeKernelExecutionException.class, () -> change(RESPAWN));
        assertEquals(1, one.age);
        int[] tooShort = {1, 2};
        assertThrows(GpuRuntimeKernelExecutionException.class, () -> view(tooShort));
        assertArrayEquals(new int[] {1, 2}, tooShort);
    }

    @Test
    public void changingAnObjectThatLiesInTwoPlacesIsRefused() {
        assumeFalse(onJvm());
        model.position.x = 3;
        two.position = one.position;
        change(SWAP);
        assertRefused("argument-overlaps", () -> change(MOVE));
        assertEquals(0, one.position.x, 0);
    }

    @Test
    public void aBufferHoldsValuesAndNoNull() {
        assertRefused("argument-null", () -> scope.upload(balls));
        one.price = new Cents(2);
        Ball[] own = {one};
        Float2 position = one.position;
        GpuBuffer<Ball[]> buffer = scope.upload(own);
        GpuBuffer<int[]> count = scope.upload(out);
        GpuPreparedLauncher launcher = JavaToGpu.prepare(ObjectsTest.class, "change", MOVE, model, buffer, count);
        model.position.x = 3;
        launcher.submit();
        launcher.submit(COUNT, model, buffer, count);
        buffer.read(own);
        assertSame(one, own[0]);
        assertEquals(List.of(3f, 200, 1100), List.of(position.x, one.price.value(), count.toArray()[0]));
        assertEquals("null-reference", assertThrows(GpuRuntimeKernelExecutionException.class,
                () -> launcher.invoke(CLEAR, model, buffer, count)).blocker());
    }

    @Test
    public void aViewsValueIsAsOldAsTheView() {
        int[] x = {1, 0, 0, 0};
        view(x);
        assertArrayEquals(new int[] {7, 1, 5, 7}, x);
    }
}
