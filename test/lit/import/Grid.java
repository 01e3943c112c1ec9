// JvmGrid runs barriers and atomics, and reports a kernel's mistakes.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: java -cp %jar:%t Grid | FileCheck %s

import java.util.Arrays;
import jtg.api.GPU;
import jtg.api.JvmGrid;

final class Grid {
    static void reverseGroups(int[] tile, int[] data) {
        int lane = GPU.get_local_id(0);
        tile[lane] += data[GPU.get_global_id(0)];
        GPU.local_barrier();
        data[GPU.get_global_id(0)] = tile[GPU.get_local_size(0) - 1 - lane];
    }

    static void expectFailure(Runnable launch) {
        try {
            launch.run();
        } catch (RuntimeException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] arguments) {
        int[] tile = new int[3];
        int[] data = {1, 2, 3, 4, 5, 6};
        int[] six = {6};
        int[] three = {3};
        Runnable clear = () -> Arrays.fill(tile, 0);
        JvmGrid.run(six, three, () -> reverseGroups(tile, data), clear);
        // CHECK: [3, 2, 1, 6, 5, 4]
        System.out.println(Arrays.toString(data));

        int[] sums = new int[2];
        JvmGrid.run(new int[] {2, 3}, () -> GPU.atomic_add(sums, GPU.get_global_id(0), GPU.get_global_id(1)));
        // CHECK-NEXT: [3, 3]
        System.out.println(Arrays.toString(sums));

        // CHECK-NEXT: Index 2 out of bounds for length 2
        expectFailure(() -> JvmGrid.run(six, three, () -> reverseGroups(sums, data), clear));
        // CHECK-NEXT: only 2 of a group's 3 work-items reached a barrier
        expectFailure(() -> JvmGrid.run(six, three, () -> {
            if (GPU.get_local_id(0) > 0) {
                GPU.local_barrier();
            }
        }, clear));
        // CHECK-NEXT: the global size [6] must be zero or a positive multiple of the local size [4]
        expectFailure(() -> JvmGrid.run(six, new int[] {4}, clear, clear));
        // CHECK-NEXT: no work-item is running
        expectFailure(() -> GPU.get_global_id(0));
    }
}
