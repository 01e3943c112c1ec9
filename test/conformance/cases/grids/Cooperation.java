// Barriers, fences, local arrays and atomics.
import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

public final class Cooperation {
    @Launch(global = 48, local = 16, args = "ring = zeros 16; shared = iota 48; out = zeros 48")
    @jtg.api.annotations.GPU
    public static void everyBarrier(
            @GPULocal int[] ring, @GPUGlobal int[] shared, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int lane = GPU.get_local_id(0);
        int next = (lane + 1) % 16;
        ring[lane] = i;
        GPU.mem_fence(GPU.CLK_LOCAL_MEM_FENCE);
        GPU.local_mem_fence();
        GPU.local_barrier();
        shared[i] += ring[next];
        GPU.global_mem_fence();
        GPU.global_barrier();
        ring[lane] = shared[i - lane + next];
        GPU.all_mem_fence();
        GPU.all_barrier();
        shared[i] = -ring[next];
        // The flags do not matter: this one shows global memory too.
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        out[i] = shared[i - lane + next];
    }

    // Each group dirties the memory that a later group is likely to be given.
    @Launch(global = 4096, local = 8, args = "bytes = zeros 21; longs = zeros 9; out = zeros 4096")
    @jtg.api.annotations.GPU
    public static void localsStartAsZeros(
            @GPULocal byte[] bytes, @GPULocal long[] longs, @GPUGlobal short[] out) {
        int lane = GPU.get_local_id(0);
        longs[lane] = 1;
        GPU.local_barrier();
        long sum = bytes.length;
        for (byte b : bytes) {
            sum += b;
        }
        for (long l : longs) {
            sum += l;
        }
        GPU.local_barrier();
        bytes[13 + lane] = 7;
        longs[lane + 1] = 100;
        GPU.local_barrier();
        out[GPU.get_global_id(0)] = (short) (sum + bytes[20 - lane] + longs[lane]);
    }

    static int everyAtomic(int[] cells, int at, int value) {
        int seen = GPU.atomic_add(cells, at, value);
        seen = 31 * seen + GPU.atomic_sub(cells, at, 7);
        seen = 31 * seen + GPU.atomic_xor(cells, at, 0x55);
        seen = 31 * seen + GPU.atomic_min(cells, at, 20);
        seen = 31 * seen + GPU.atomic_max(cells, at, -20);
        seen = 31 * seen + GPU.atomic_inc(cells, at);
        seen = 31 * seen + GPU.atomic_and(cells, at, ~4);
        seen = 31 * seen + GPU.atomic_or(cells, at, 2);
        seen = 31 * seen + GPU.atomic_dec(cells, at);
        seen = 31 * seen + GPU.atomic_cmpxchg(cells, at, 18, value);
        return 31 * seen + GPU.atomic_xchg(cells, at, seen);
    }

    @Launch(global = 64, local = 32,
            args = "cells = random 64 -99 99; near = zeros 32; out = zeros 64")
    @jtg.api.annotations.GPU
    public static void atomicsReturnOldValues(
            @GPUGlobal int[] cells, @GPULocal int[] near, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        out[i] = everyAtomic(cells, i, i - 30) + everyAtomic(near, GPU.get_local_id(0), 3 * i - 90)
                + near[GPU.get_local_id(0)];
    }

    @Launch(global = 500, args = "total = [0, 0]")
    @jtg.api.annotations.GPU
    public static void compareAndSwapLoop(@GPUGlobal int[] total) {
        int expected = 0;
        int found;
        while ((found = GPU.atomic_cmpxchg(total, 0, expected, expected + GPU.get_global_id(0))) != expected) {
            expected = found;
        }
        GPU.atomic_xor(total, 1, GPU.get_global_id(0) * 77);
    }

    @Launch(global = 32, local = 8,
            args = "a = zeros 8; b = zeros 8; data = random 32 0 9; rounds = 0")
    @Launch(global = 32, local = 8,
            args = "a = zeros 8; b = zeros 8; data = random 32 0 9; rounds = 5")
    @jtg.api.annotations.GPU
    public static void swappedLocals(
            @GPULocal int[] a, @GPULocal int[] b, @GPUGlobal int[] data, int rounds) {
        int lane = GPU.get_local_id(0);
        int[] from = a;
        int[] to = b;
        from[lane] = data[GPU.get_global_id(0)];
        GPU.local_barrier();
        for (int round = 0; round < rounds + GPU.get_group_id(0); round++) {
            to[lane] = from[lane] + from[(lane + 1 + round) & 7];
            GPU.local_barrier();
            int[] held = from;
            from = to;
            to = held;
            if (round == 6) {
                break;
            }
        }
        data[GPU.get_global_id(0)] = from[7 - lane];
    }

    // The work-item that arrives last, in whichever group, must see what all others wrote before their fences.
    @Launch(global = 16384, local = 16, args = "parts = zeros 16384; arrived = [0]; sum = [0]")
    @jtg.api.annotations.GPU
    public static void aFenceReachesOtherGroups(int[] parts, int[] arrived, int[] sum) {
        int i = GPU.get_global_id(0);
        parts[i] = 3 * i + 1;
        GPU.global_mem_fence();
        if (GPU.atomic_inc(arrived, 0) == parts.length - 1) {
            GPU.global_mem_fence();
            int all = 0;
            for (int part : parts) {
                all += part;
            }
            sum[0] = all;
        }
    }
}
