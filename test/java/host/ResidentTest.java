package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import host.generated.Kernels_gather_GpuLauncher;
import java.util.List;
import java.util.Random;
import jtg.api.GpuPreparedLauncher;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRecording;
import org.junit.Test;

/** Arrays that stay on the device. {@code addTwice} only reads its first array, though it is not marked constant. */
public final class ResidentTest extends OnEachBackend {
    private static final boolean HAS_BUNDLE = !System.getProperty("os.arch").equals("other");

    private final int[] state = {0};

    private static GpuPreparedLauncher addTwice(Object from, Object to, int position, boolean upload, boolean back) {
        GpuPreparedLauncher launcher = JavaToGpu.prepare(Kernels.class, "addTwice", from, to);
        launcher = upload ? launcher : launcher.withoutHostUploadArguments(position);
        return back ? launcher : launcher.withoutHostReadbackArguments(position);
    }

    private GpuPreparedLauncher step() {
        return addTwice(scope.upload(new int[] {1}), state, 1, false, false);
    }

    private int read(boolean upload) {
        int[] out = {0};
        addTwice(state, out, 0, upload, true).run();
        return out[0] / 2;
    }

    /** The launchers last, so each must notice what the others have done. */
    @Test
    public void anyOrderOfCallsFollowsTheRules() {
        int[] out = {0};
        GpuPreparedLauncher[] launchers = new GpuPreparedLauncher[8];
        for (int i = 0; i < 4; i++) {
            launchers[i] = addTwice(state, out, 0, (i & 1) != 0, (i & 2) != 0);
            launchers[4 + i] = addTwice(new int[] {1}, state, 1, (i & 1) != 0, (i & 2) != 0);
        }
        launchers[0].run();
        int host = 0;
        int device = 0;
        boolean isNewer = false;
        boolean isCarriedOn = false;
        Random random = new Random(1);
        for (int iteration = 0; iteration < 400; iteration++) {
            int choice = random.nextInt(10);
            boolean uploads = (choice & 1) != 0;
            boolean readsBack = (choice & 2) != 0;
            if (choice >= 8) {
                state[0] = host = random.nextInt(1000);
            } else if (choice < 4) {
                out[0] = 0;
                launchers[choice].run();
                assertEquals(2 * (uploads ? host : device), out[0]);
                device = uploads && !isNewer ? host : device;
            } else if (uploads && readsBack && isCarriedOn && HAS_BUNDLE) {
                assertRefused("array-newer-on-device", launchers[choice]::run);
            } else {
                launchers[choice].run();
                device = (uploads ? host : device) + 2;
                host = readsBack ? device : host;
                isNewer = !readsBack;
                isCarriedOn = isNewer && !uploads;
            }
            assertEquals(host, state[0]);
        }
    }

    @Test
    public void aReplayCountsAsAWrite() {
        GpuRecording recording = scope.record(step());
        recording.submit();
        addTwice(new int[] {1}, state, 1, false, true).run();
        recording.run();
        assertEquals(List.of(4, 6), List.of(read(true), read(false)));
    }

    @Test
    public void aQueuedReaderGetsTheHostsValues() {
        step().submit();
        state[0] = 50;
        var out = scope.allocate(int[].class, 1);
        addTwice(state, out, 0, true, false).submit();
        assertEquals(List.of(100, 2), List.of(out.toArray()[0], read(false)));
    }

    @Test
    public void anArrayThatIsOnlyReadNeedNotBeKeptFromReadback() {
        assumeTrue(HAS_BUNDLE);
        state[0] = 3;
        var out = scope.allocate(int[].class, 1);
        addTwice(state, out, 0, false, true).submit();
        assertEquals(6, out.toArray()[0]);
    }

    @Test
    public void anArrayThatIsGivenTwiceIsUploadedOnlyIfBothSaySo() {
        step().run();
        addTwice(state, state, 1, false, true).run();
        assertEquals(8, state[0]);
    }

    @Test
    public void aStaticArrayKeepsTheValuesThatItsLauncherWouldUse() {
        GpuPreparedLauncher step = step();
        step.run();
        int[] out = {0};
        GpuPreparedLauncher frozen = Kernels_gather_GpuLauncher.prepare(state, new int[1], out)
                .withoutHostUploadArguments(0).withStaticArguments(0);
        step.run();
        frozen.run();
        assertEquals(2, out[0]);
    }
}
