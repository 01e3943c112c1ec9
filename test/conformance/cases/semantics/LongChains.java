// Runs of branches that are long enough to be cut into parts.
import jtg.api.GPU;
import jtg.api.annotations.GPULocal;
import oracle.Launch;

@SuppressWarnings("fallthrough")
public final class LongChains {
    @Launch(global = 40, args = "in = random 19 -9 9; out = zeros 40")
    @Launch(global = 40, faults = true, args = "in = random 18 -9 9; out = zeros 40")
    @jtg.api.annotations.GPU
    public static void elseIfs(int[] in, int[] out) {
        int k = GPU.get_global_id(0), s = k;
        if (k < 2) s = s * 2 + in[1]; else if (k < 4) s = s * 3 + in[2]; else
        if (k < 6) s = s * 4 + in[3]; else if (k < 8) s = s * 5 + in[4]; else
        if (k < 10) s = s * 6 + in[5]; else if (k < 12) s = s * 7 + in[6]; else
        if (k < 14) s = s * 8 + in[7]; else if (k < 16) s = s * 9 + in[8]; else
        if (k < 18) s = s * 10 + in[9]; else if (k < 20) s = s * 11 + in[10]; else
        if (k < 22) s = s * 12 + in[11]; else if (k < 24) s = s * 13 + in[12]; else
        if (k < 26) s = s * 14 + in[13]; else if (k < 28) s = s * 15 + in[14]; else
        if (k < 30) s = s * 16 + in[15]; else if (k < 32) s = s * 17 + in[16]; else
        if (k < 34) s = s * 18 + in[17]; else if (k < 36) s = s * 19 + in[18]; else
        s = -s;
        out[k] = s;
    }

    @Launch(global = 23, args = "in = random 21 -9 9; out = zeros 23")
    @jtg.api.annotations.GPU
    public static void fallingCases(int[] in, int[] out) {
        int k = GPU.get_global_id(0), h = 1;
        switch (k) {
            case 20: h = h * 31 + in[20]; case 19: h = h * 31 + in[19]; case 18: h = h * 31 + in[18];
            case 17: h = h * 31 + in[17]; case 16: h = h * 31 + in[16]; case 15: h = h * 31 + in[15];
            default: h ^= 77; case 14: h = h * 31 + in[14]; case 13: h = h * 31 + in[13];
            case 12: h = h * 31 + in[12]; case 11: h = h * 31 + in[11]; case 10: h = h * 31 + in[10];
            case 9: h = h * 31 + in[9]; case 8: h = h * 31 + in[8]; case 7: h = h * 31 + in[7];
            if (k == 9) break; case 6: h = h * 31 + in[6]; case 5: h = h * 31 + in[5];
            case 4: h = h * 31 + in[4]; case 3: h = h * 31 + in[3]; case 2: h = h * 31 + in[2];
            case 1: h = h * 31 + in[1];
        }
        out[k] = h;
    }

    // Numbers, arrays and a loop's result all outlive a cut.
    @Launch(global = 32, args = "keys = iota 32; out = zeros 32")
    @Launch(global = 32, args = "keys = iota 32; out = same keys")
    @jtg.api.annotations.GPU
    public static void earlyReturns(int[] keys, int[] out) {
        int i = GPU.get_global_id(0), k = keys[i];
        if (k == 1) return; out[i] += 1; if (k == 2) return; out[i] += 2; if (k == 3) return; out[i] += 3;
        int[] own = {k, 2 * k, 3 * k};
        int[] either = k % 2 == 0 ? keys : out;
        float half = k / 2f;
        for (int iteration = 0; iteration < k; iteration++) {
            if (iteration * k == 35) return;
            own[iteration % 3] += iteration;
        }
        if (k == 8) return; out[i] += 8; if (k == 9) return; out[i] += 9; if (k == 10) return; out[i] += 10;
        if (k == 11) return; out[i] += 11; if (k == 12) return; out[i] += 12; if (k == 13) return; out[i] += 13;
        if (k == 14) return; out[i] += 14; if (k == 15) return; out[i] += 15; if (k == 16) return; out[i] += 16;
        if (k == 17) return; out[i] += 17; if (k == 18) return; out[i] += 18; if (k == 19) return; out[i] += 19;
        if (k == 20) return; out[i] += 20; if (k == 21) return; out[i] += 21; if (k == 22) return; out[i] += 22;
        if (k == 23) return; out[i] += 23; if (k == 24) return; out[i] += 24; if (k == 25) return; out[i] += 25;
        out[i] = own[k % 3] + either[i] + (int) (4 * half);
    }

    @Launch(global = 200, args = "out = zeros 200")
    @jtg.api.annotations.GPU
    public static void loopExits(int[] out) {
        int i = GPU.get_global_id(0), s = i;
        iterations:
        for (int iteration = 0; iteration < 3; iteration++) {
            for (int step = 0; step < 3; step++) {
                out[i] += ++s;
                if (s % 41 == 1) continue; s += 1; if (s % 41 == 2) continue iterations; s += 2;
                if (s % 41 == 3) return; s += 3; if (s % 41 == 4) break; s += 4;
                if (s % 41 == 5) continue; s += 5; if (s % 41 == 6) continue iterations; s += 6;
                if (s % 41 == 7) return; s += 7; if (s % 41 == 8) break; s += 8;
                if (s % 41 == 9) continue; s += 9; if (s % 41 == 10) continue iterations; s += 10;
                if (s % 41 == 11) return; s += 11; if (s % 41 == 12) break; s += 12;
                if (s % 41 == 13) continue; s += 13; if (s % 41 == 14) continue iterations; s += 14;
                if (s % 41 == 15) return; s += 15; if (s % 41 == 16) break; s += 16;
                if (s % 41 == 17) continue; s += 17; if (s % 41 == 18) continue iterations; s += 18;
            }
            out[i] ^= s;
        }
        out[i] -= 1000;
    }

    // The group differs within the first chain, and agrees on the second.
    @Launch(global = 64, local = 32, args = "stop = 0; tile = zeros 32; out = zeros 64")
    @Launch(global = 64, local = 32, args = "stop = 17; tile = zeros 32; out = zeros 64")
    @jtg.api.annotations.GPU
    public static void aroundBarriers(int stop, @GPULocal int[] tile, int[] out) {
        int k = GPU.get_local_id(0), s = -1;
        if (stop >= 0) {
            if (k == 1) s = 1; else if (k == 2) s = 4; else if (k == 3) s = 9; else
            if (k == 4) s = 16; else if (k == 5) s = 25; else if (k == 6) s = 36; else
            if (k == 7) s = 49; else if (k == 8) s = 64; else if (k == 9) s = 81; else
            if (k == 10) s = 100; else if (k == 11) s = 121; else if (k == 12) s = 144; else
            if (k == 13) s = 169; else if (k == 14) s = 196; else if (k == 15) s = 225; else
            if (k == 16) s = 256; else if (k == 17) s = 289; else if (k == 18) s = 324; else
            s = k;
            tile[k] = s;
            GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        }
        if (stop == 1) return; if (stop == 2) return; if (stop == 3) return; if (stop == 4) return;
        if (stop == 5) return; if (stop == 6) return; if (stop == 7) return; if (stop == 8) return;
        if (stop == 9) return; if (stop == 10) return; if (stop == 11) return; if (stop == 12) return;
        if (stop == 13) return; if (stop == 14) return; if (stop == 15) return; if (stop == 16) return;
        if (stop == 17) return; if (stop == 18) return;
        s += tile[31 - k];
        GPU.barrier(GPU.CLK_LOCAL_MEM_FENCE);
        out[GPU.get_global_id(0)] = s;
    }

    private static int follow(int[] links, int from) {
        return links[links[links[links[links[links[links[links[links[links[from]]]]]]]]]];
    }

    // A driver may nest all that follows a check, and llvmpipe ignores what lies deeper than 80.
    @Launch(global = 40, args = "links = random 40 0 40; out = zeros 40")
    @Launch(global = 1, faults = true, args = "links = iota 40 but 0:1 1:2 2:3 3:4 4:5 5:6 6:7 7:8 8:40; out = zeros 1")
    @jtg.api.annotations.GPU
    public static void aHundredChecks(int[] links, int[] out) {
        int i = GPU.get_global_id(0), s = i;
        s = follow(links, s); out[i] += s; s = follow(links, s); out[i] += s; s = follow(links, s); out[i] += s;
        for (int k = 0; k < i % 3; k++) s = links[s];
        s = follow(links, s); out[i] += s; s = follow(links, s); out[i] += s; s = follow(links, s); out[i] += s;
        if (s == 7) return;
        s = follow(links, s); out[i] += s; s = follow(links, s); out[i] += s; s = follow(links, s); out[i] += s;
        out[i] -= 100 * follow(links, s);
    }
}
