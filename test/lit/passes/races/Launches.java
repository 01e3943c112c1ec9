// A race that only some launches have is refused in those, and in no others.
// RUN: rm -rf %t && %javac -d %t %s && jtg-compile %t --modules=spir-v -o %t/k.jtgb
// DEFINE: %{run} = jtg run %t/k.jtgb --backend vulkan --kernel

import static jtg.api.GPU.get_global_id;
import static jtg.api.GPU.global_barrier;

import jtg.api.annotations.GPU;

final class Launches {
    // RUN: %{run} mirror --global 3 --arg 'v=[1,2,3,4,5]' | FileCheck %s --check-prefix=MIRROR
    // MIRROR: v = [5, 4, 3, 4, 5]
    // RUN: not %{run} mirror --global 4 --arg 'v=[1,2,3,4,5]' 2>&1 | FileCheck %s --check-prefix=REVERSE
    // REVERSE: this launch would race: Launches.java:[[#@LINE+4]]: a work-item reads an element of 'v' that another writes at Launches.java:[[#@LINE+4]]
    // REVERSE: help: read from one array and write to another
    @GPU
    static void mirror(int[] v) {
        v[get_global_id(0)] = v[v.length - 1 - get_global_id(0)];
    }

    // RUN: %{run} rows --global 2,2 --arg w=2 --arg v=zeros:6 | FileCheck %s --check-prefix=ROWS
    // ROWS: v = [1, 1, 1, 1, 0, 0]
    // RUN: not %{run} rows --global 3,2 --arg w=2 --arg v=zeros:6 2>&1 | FileCheck %s --check-prefix=WIDE
    // WIDE: may update the same element of 'v', unless global_size(0) <= w
    // RUN: not %{run} rows --global 2,2,2 --arg w=2 --arg v=zeros:6 2>&1 | FileCheck %s --check-prefix=DEEP
    // DEEP: the kernel reads no id of dimension 2
    @GPU
    static void rows(int w, short[] v) {
        v[get_global_id(1) * w + get_global_id(0)]++;
    }

    // RUN: %{run} rotate --global 4 --local 4 --arg t=zeros:4 --arg out=zeros:4 | FileCheck %s --check-prefix=ONE
    // ONE: out = [1, 2, 3, 0]
    // RUN: not %{run} rotate --global 4 --local 2 --arg t=zeros:4 --arg out=zeros:4 2>&1 | FileCheck %s --check-prefix=TWO
    // TWO: another group writes
    @GPU
    static void rotate(int[] t, int[] out) {
        int i = get_global_id(0);
        t[i] = i;
        global_barrier();
        out[i] = t[(i + 1) % t.length];
    }

    // Its guard holds mostly in grids that are too large for its rows, but it may get one that fits.
    // RUN: %{run} deepLayers --global 2,2,1 --arg w=2 --arg h=2 --arg 'v=[0,1,2,3,4,5]' --arg out=zeros:6 | FileCheck %s --check-prefix=FITS
    // FITS: out = [0, 1, 2, 3, 0, 0]
    // RUN: not %{run} deepLayers --global 2,5,6 --arg w=2 --arg h=2 --arg v=zeros:40 --arg out=zeros:40 2>&1 | FileCheck %s --check-prefix=OVERLAPS
    // OVERLAPS: this launch would race
    @GPU
    static void deepLayers(int w, int h, int[] v, int[] out) {
        int x = get_global_id(1), z = get_global_id(2), i = (z * h + get_global_id(0)) * w + x;
        if (z - 2 >= w + x) {
            v[i] = -1;
        }
        out[i] = v[i];
    }

    // Rows that do not overlap are private, whatever steps their loops take.
    // RUN: %{run} steps --global 2 --arg n=4 --arg pitch=4 --arg v=zeros:8 | FileCheck %s --check-prefix=STEPS
    // STEPS: v = [1, 1, 2, 2, 1, 1, 2, 2]
    @GPU
    static void steps(int n, int pitch, byte[] v) {
        int row = get_global_id(0) * pitch;
        for (int j = 0; j < n; j += 2) {
            v[row + j]++;
        }
        for (int j = 1; j < n; j++) {
            v[row + j] += v[row + j - 1];
        }
    }

    // RUN: %{run} fromEnd --global 2 --arg n=3 --arg v=zeros:6 | FileCheck %s --check-prefix=END
    // END: v = [1, 1, 2, 1, 1, 2]
    @GPU
    static void fromEnd(int n, byte[] v) {
        int row = get_global_id(0) * n;
        for (int j = 0; j < n; j++) {
            v[row + j]++;
        }
        for (int j = n - 1; j >= 2; j--) {
            v[row + j] *= 2;
        }
    }

    // RUN: %{run} flags --global 4 --arg any=zeros:2 | FileCheck %s --check-prefix=FLAGS
    // FLAGS: any = [true, true]
    @GPU
    static void flags(boolean[] any) {
        int i = get_global_id(0);
        any[i & 1] |= i > 2;
        any[0] = true;
    }

    // The first update is private only in a grid of two, and the kernel has atomics of longs anyway.
    // RUN: %{run} least --global 9 --arg 'm=[9,9,9]' | FileCheck %s --check-prefix=LEAST
    // LEAST: m = [0, 1, -4]
    @GPU
    static void least(long[] m) {
        int i = get_global_id(0);
        if (i == 1) {
            m[2] = Math.min(m[2], -4);
        }
        m[i % 3] = Math.min(m[i % 3], i);
    }
}
