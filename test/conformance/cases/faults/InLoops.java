// A fault ends loops that could not otherwise end, and never strands a group at a barrier.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class InLoops {
    @Launch(global = 4, faults = true, args = "text = random 30 1 9; wanted = 10; out = iota 4")
    @Launch(global = 4, args = "text = iota 30; wanted = 17; out = iota 4")
    @jtg.api.annotations.GPU
    public static void runsOffTheEnd(@GPUGlobal byte[] text, int wanted, @GPUGlobal int[] out) {
        int at = GPU.get_global_id(0);
        while (text[at] != wanted) {
            at++;
        }
        out[GPU.get_global_id(0)] = at;
    }

    // After the fault every load gives zero, which would circle for ever.
    @Launch(global = 3, faults = true, args = "next = [1, 2, -1, 9]; out = iota 3")
    @Launch(global = 2, args = "next = [1, 2, -1, 9]; out = iota 3")
    @jtg.api.annotations.GPU
    public static void followsLinks(@GPUGlobal int[] next, @GPUGlobal int[] out) {
        int steps = 0;
        for (int outer = 0; steps < 2 + outer % 2; outer++) {
            for (int node = GPU.get_global_id(0) * GPU.get_global_id(0) * 3 / 4; node != -1; node = next[node]) {
                steps++;
            }
        }
        out[GPU.get_global_id(0)] = steps;
    }

    @Launch(global = 2, faults = true, args = "a = iota 10; n = 2147483647; out = iota 2")
    @Launch(global = 2, args = "a = iota 10; n = 10; out = iota 2")
    @jtg.api.annotations.GPU
    public static void longCount(@GPUGlobal int[] a, int n, @GPUGlobal int[] out) {
        int sum = 0;
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                sum += a[k] ^ j;
            }
        }
        out[GPU.get_global_id(0)] = sum;
    }

    @Launch(global = 32, local = 8, faults = true,
            args = "data = iota 31; tile = zeros 8; reach = 0; out = iota 32")
    @Launch(global = 8, local = 8, faults = true,
            args = "data = iota 32; tile = zeros 7; reach = 0; out = iota 32")
    @Launch(global = 8, local = 8, faults = true,
            args = "data = iota 32; tile = zeros 8; reach = 1; out = iota 32")
    @Launch(global = 32, local = 8,
            args = "data = iota 32; tile = zeros 8; reach = 0; out = iota 32")
    @jtg.api.annotations.GPU
    public static void aroundBarriers(
            @GPUGlobal int[] data, @GPULocal int[] tile, int reach, @GPUGlobal int[] out) {
        int lane = GPU.get_local_id(0);
        tile[lane] = data[GPU.get_global_id(0)];
        for (int half = 4; half > 0; half /= 2) {
            GPU.local_barrier();
            if (lane < half) {
                tile[lane] += tile[lane + half + reach];
            }
        }
        GPU.local_barrier();
        out[GPU.get_global_id(0)] = tile[0];
    }

    // The whole group must leave this loop, though only one work-item has faulted.
    @Launch(global = 4, local = 4, faults = true,
            args = "a = iota 20; rounds = 2147483647; ring = zeros 4; out = iota 8")
    @Launch(global = 8, local = 4, args = "a = iota 20; rounds = 20; ring = zeros 4; out = iota 8")
    @jtg.api.annotations.GPU
    public static void endlessBarriers(
            @GPUGlobal int[] a, int rounds, @GPULocal int[] ring, @GPUGlobal int[] out) {
        int lane = GPU.get_local_id(0);
        int value = lane;
        for (int round = 0; round < rounds; round++) {
            ring[lane] = value + (GPU.get_global_id(0) == 2 ? a[round] : 1);
            GPU.local_barrier();
            value = ring[(lane + 1) % 4];
            GPU.local_barrier();
        }
        out[GPU.get_global_id(0)] = value;
    }

    // A work-item that has faulted reads the wrong count, but must keep step with the others.
    @Launch(global = 4, local = 4, faults = true,
            args = "rounds = [3]; a = iota 3; ring = zeros 4; out = iota 4")
    @Launch(global = 4, local = 4, args = "rounds = [3]; a = iota 4; ring = zeros 4; out = iota 4")
    @jtg.api.annotations.GPU
    public static void loadedTripCount(
            @GPUGlobal int[] rounds, @GPUGlobal int[] a, @GPULocal int[] ring, @GPUGlobal int[] out) {
        int lane = GPU.get_local_id(0);
        int value = a[lane];
        for (int round = 0; round < rounds[0]; round++) {
            ring[lane] = value;
            GPU.local_barrier();
            value += ring[3 - lane];
            GPU.local_barrier();
        }
        if (rounds[0] == 3) {
            GPU.local_barrier();
        }
        out[lane] = value;
    }

    @Launch(global = 8, local = 4, faults = true, args = "bad = 6; ring = zeros 4; out = iota 8")
    @Launch(global = 8, local = 4, args = "bad = 8; ring = zeros 4; out = iota 8")
    @jtg.api.annotations.GPU
    public static void throwBeforeBarrier(int bad, @GPULocal int[] ring, @GPUGlobal int[] out) {
        if (GPU.get_global_id(0) == bad) {
            throw new IllegalStateException();
        }
        ring[GPU.get_local_id(0)] = GPU.get_global_id(0);
        GPU.local_barrier();
        out[GPU.get_global_id(0)] = ring[3 - GPU.get_local_id(0)];
    }
}
