import jtg.api.GPU;
import jtg.api.annotations.GPUStruct;
import jtg.api.annotations.GPUTest;

/** Kernels whose tests pass, and one whose files the test writes. */
final class Tested {
    private Tested() {}

    @GPUStruct
    static final class Cell {
        int id;
        float heat;
    }

    @jtg.api.annotations.GPU
    @GPUTest(id = "exact", inputs = "cells.json", expectedOutputs = "warm.json", tags = "quick")
    @GPUTest(inputs = "cells.json", expectedOutputs = "/near.json", tolerance = "abs=0.1; rel=0")
    static void warm(float by, Cell[] cells) {
        cells[GPU.get_global_id(1) * 2 + GPU.get_global_id(0)].heat += by;
    }

    @jtg.api.annotations.GPU
    @GPUTest(id = "<mine>", inputs = "in.json", expectedOutputs = "out.json")
    static void copy(long[] from, long[] to) {
        to[GPU.get_global_id(0)] = from[GPU.get_global_id(0)];
    }
}
