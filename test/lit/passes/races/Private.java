// Correct programs are not refused, and get no atomic.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: jtg-translate --import-class %t | jtg-opt --jtg-structure --jtg-races 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=jtg.atomic --implicit-check-not=jtg.cmpxchg --implicit-check-not=warning
// CHECK-COUNT-8: jtg.kernel

import static jtg.api.GPU.get_global_id;
import static jtg.api.GPU.get_global_size;
import static jtg.api.GPU.get_group_id;
import static jtg.api.GPU.get_local_id;
import static jtg.api.GPU.get_local_size;
import static jtg.api.GPU.local_barrier;

import jtg.api.annotations.GPU;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUStruct;

final class Private {
    @GPUStruct
    static final class Point {
        float x;
        float y;
    }

    @GPU
    static void lines(int n, float[] a, int[] b, int[] rows, int[] chunks, int[] counts, byte[] bytes) {
        int i = get_global_id(0);
        if (i < n) a[i] += 1;
        for (int k = i; k < n; k += get_global_size(0)) b[k] *= 3;
        for (int k = n - 1; k > 0; k--) rows[i * n + k] += rows[i * n + k - 1];
        for (int k = i * n; k < Math.min(i * n + n, chunks.length); k++) chunks[k]++;
        for (int k = 0; k < n; k++) counts[i * 256 + (bytes[k] & 255)]++;
    }

    @GPU
    static void flat(int[] a, int[] b) {
        int i = get_global_id(0);
        a[(i / 64 * 10 + i / 8 % 8) * 10 + i % 8]++;
        b[i / 5 * 7 + (i - i / 5 * 5)]++;
    }

    @GPU
    static void planes(int w, int h, int colour, int[] rgb, float[] grid, float[] m) {
        int x = get_global_id(0), y = get_global_id(1);
        if (x >= w || y >= h) return;
        for (int k = 0; k < 3; k++) rgb[(int) ((long) y * w + x) * 3 + k]++;
        int at = y * w + x;
        if (x > 0 && y > 0 && x < w - 1 && (x + y) % 2 == colour) grid[at] += grid[at - 1] + grid[at + 1] + grid[at - w];
        if (x < y && y < w) {
            float held = m[at];
            m[at] = m[x * w + y];
            m[x * w + y] = held;
        }
    }

    @GPU
    static void halves(int n, int phase, int[] reversed, int[] folded, int[] sorted) {
        int i = get_global_id(0);
        if (i < n / 2) {
            int held = reversed[i];
            reversed[i] = reversed[n - 1 - i];
            reversed[n - 1 - i] = held;
            folded[i] += folded[i + n / 2];
        }
        int k = 2 * i + phase;
        if (k + 1 < n && sorted[k] > sorted[k + 1]) {
            int held = sorted[k];
            sorted[k] = sorted[k + 1];
            sorted[k + 1] = held;
        }
    }

    @GPU
    static void reduction(int[] x, int[] sums, int[] calls, @GPULocal int[] tile) {
        int lane = get_local_id(0);
        tile[lane] = x[get_global_id(0)];
        tile[lane + 1] = x[get_global_id(0) + 1];
        local_barrier();
        for (int stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
            if (lane < stride) tile[lane] += tile[lane + stride];
            local_barrier();
        }
        if (lane == 0) sums[get_group_id(0)] += tile[0];
        if (get_global_id(0) == 0) calls[0]++;
    }

    @GPU
    static void stores(int[] x, int[] found, int[] last, boolean[] seen) {
        int i = get_global_id(0);
        found[0] = 1;
        found[1] = x[0];
        last[0] = x[i] + found[0];
        if (!seen[x[i]]) seen[x[i]] = true;
    }

    @GPU
    static void fields(Point[] points) {
        int i = get_global_id(0);
        points[i].x += points[i + 1].y;
    }

    /** Neither a sort nor a search within its own row looks for a slot that others may find. */
    @GPU
    static void searches(int[] starts, int[] segments, int[] rows) {
        int i = get_global_id(0);
        java.util.Arrays.sort(segments, starts[i], starts[i + 1]);
        int slot = 16 * i;
        while (rows[slot] != 0) {
            slot++;
        }
        rows[slot] = i;
    }
}
