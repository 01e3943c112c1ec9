// RUN: rm -rf %t && %javac -d %t %s
// RUN: not jtg-compile %t -o %t/k.jtgb 2>&1 | FileCheck %s --implicit-check-not=error:

import static jtg.api.GPU.get_global_id;
import static jtg.api.GPU.get_group_id;
import static jtg.api.GPU.get_local_id;
import static jtg.api.GPU.get_local_size;
import static jtg.api.GPU.get_num_groups;
import static jtg.api.GPU.global_barrier;
import static jtg.api.GPU.local_barrier;

import jtg.api.annotations.GPU;
import jtg.api.annotations.GPULocal;

final class Refused {
    @GPU
    static void neighbour(int[] v) {
        int i = get_global_id(0);
        // CHECK: Refused.java:[[#@LINE+2]]: error: a work-item reads an element of 'v' that another writes at Refused.java:[[#@LINE+3]], with no barrier between [data-race]
        // CHECK-NEXT: help: read from one array and write to another
        int left = i > 0 ? v[i - 1] : 0;
        v[i] += left;
    }

    @GPU
    static void transposition(int n, float[] m) {
        int x = get_global_id(0), y = get_global_id(1);
        // CHECK: Refused.java:[[#@LINE+1]]: error: {{.*}} [data-race]
        if (x < n && y < n) m[y * n + x] = m[x * n + y];
    }

    @GPU
    static void scanWithOneBarrier(int[] x, @GPULocal int[] tile) {
        int lane = get_local_id(0);
        tile[lane] = x[get_global_id(0)];
        for (int step = 1; step < get_local_size(0); step *= 2) {
            local_barrier();
            // CHECK: Refused.java:[[#@LINE+2]]: error: a work-item reads an element of 'tile' {{.*}} [data-race]
            // CHECK-NEXT: help: put a barrier between the two
            if (lane >= step) tile[lane] += tile[lane - step];
        }
    }

    @GPU
    static void otherGroups(int[] partial, int[] out) {
        if (get_local_id(0) == 0) partial[get_group_id(0)] = get_global_id(0);
        global_barrier();
        // CHECK: Refused.java:[[#@LINE+1]]: error: {{.*}} another group writes at Refused.java:[[#@LINE-2]], and a barrier waits only for its own group
        out[get_global_id(0)] = partial[get_num_groups(0) - 1];
    }

    @GPU
    static void reset(int[] total) {
        if (get_global_id(0) == 0) total[0] = 0;
        // CHECK: Refused.java:[[#@LINE+1]]: error: a work-item updates an element of 'total' that another writes
        total[0]++;
    }

    @GPU
    static void twoStores(int[] x, int[] last) {
        last[0] = x[get_global_id(0)];
        // CHECK: Refused.java:[[#@LINE+1]]: error: work-items store different values {{.*}} [data-race]
        last[1] = get_global_id(0);
    }

    @GPU
    static void argMax(int[] x, int[] best, int[] where) {
        int i = get_global_id(0);
        if (x[i] > best[0]) {
            best[0] = x[i];
            // CHECK: Refused.java:[[#@LINE+1]]: error: this store to 'where' must agree with the update of 'best' {{.*}} [linked-update]
            where[0] = i;
        }
    }

    @GPU
    static void narrow(int[] keys, short[] counts) {
        // CHECK: Refused.java:[[#@LINE+1]]: error: work-items may update the same element of 'counts', {{.*}} [shared-update]
        counts[keys[get_global_id(0)]]++;
    }

    @GPU
    static void depthBuffer(int[] pixels, float[] z, float[] depth, int[] owner) {
        int i = get_global_id(0);
        if (z[i] < depth[pixels[i]]) {
            depth[pixels[i]] = z[i];
            // CHECK: Refused.java:[[#@LINE+1]]: error: {{.*}} [linked-update]
            owner[pixels[i]] = i;
        }
    }

    @GPU
    static void histogramReadEarly(int[] keys, int[] bins, int[] seen) {
        int i = get_global_id(0);
        bins[keys[i]]++;
        // CHECK: Refused.java:[[#@LINE+1]]: error: this reads 'bins' while {{.*}} [data-race]
        seen[i] = bins[keys[i] / 2];
    }

    @GPU
    static void freeSlot(int[] keys, int[] table) {
        int key = keys[get_global_id(0)];
        int slot = key & 63;
        while (table[slot] != 0) {
            slot = (slot + 1) & 63;
        }
        // CHECK: Refused.java:[[#@LINE+1]]: error: several work-items may find the same {{.*}} [data-race]
        table[slot] = key;
    }
}
