// Pointer views over typed arrays and over bytes, private pointers, and half-precision numbers.
import jtg.api.GPU;
import jtg.api.annotations.GPUConstant;
import jtg.api.annotations.GPUGlobal;
import jtg.api.annotations.GPULocal;
import jtg.api.annotations.GPUUnchecked;
import jtg.api.pointers.FloatPtr;
import jtg.api.pointers.constant.ConstantBytePtr;
import jtg.api.pointers.global.GlobalBytePtr;
import jtg.api.pointers.global.GlobalIntPtr;
import jtg.api.pointers.local.LocalBytePtr;
import oracle.Launch;

public final class Views {
    @Launch(global = 16, local = 16, args = """
            bytes = random 16 -99 99; byteTable = random 17 -99 99; byteTile = zeros 16;
            chars = random 16 -99 99; charTable = random 17 -99 99; charTile = zeros 16;
            shorts = random 16 -99 99; shortTable = random 17 -99 99; shortTile = zeros 16;
            ints = random 16 -99 99; intTable = random 17 -99 99; intTile = zeros 16;
            longs = random 16 -99 99; longTable = random 17 -99 99; longTile = zeros 16;
            floats = random 16 -99 99; floatTable = random 17 -99 99; floatTile = zeros 16;
            doubles = random 16 -99 99; doubleTable = random 17 -99 99; doubleTile = zeros 16""")
    @jtg.api.annotations.GPU
    public static void everyTypeAndSpace(
            @GPUGlobal byte[] bytes, @GPUConstant byte[] byteTable, @GPULocal byte[] byteTile,
            @GPUGlobal char[] chars, @GPUConstant char[] charTable, @GPULocal char[] charTile,
            @GPUGlobal short[] shorts, @GPUConstant short[] shortTable, @GPULocal short[] shortTile,
            @GPUGlobal int[] ints, @GPUConstant int[] intTable, @GPULocal int[] intTile,
            @GPUGlobal long[] longs, @GPUConstant long[] longTable, @GPULocal long[] longTile,
            @GPUGlobal float[] floats, @GPUConstant float[] floatTable, @GPULocal float[] floatTile,
            @GPUGlobal double[] doubles, @GPUConstant double[] doubleTable, @GPULocal double[] doubleTile) {
        int i = GPU.get_global_id(0);
        GPU.local(byteTile).add(i).set(GPU.constant(byteTable).add(i + 3).sub(2).value);
        GPU.local(charTile).add(i).set(GPU.constant(charTable).add(i + 3).sub(2).value);
        GPU.local(shortTile).add(i).set(GPU.constant(shortTable).add(i + 3).sub(2).value);
        GPU.local(intTile).add(i).set(GPU.constant(intTable).add(i + 3).sub(2).value);
        GPU.local(longTile).add(i).set(GPU.constant(longTable).add(i + 3).sub(2).value);
        GPU.local(floatTile).add(i).set(GPU.constant(floatTable).add(i + 3).sub(2).value);
        GPU.local(doubleTile).add(i).set(GPU.constant(doubleTable).add(i + 3).sub(2).value);
        GPU.local_barrier();
        GPU.global(bytes).add(i).set(GPU.local(byteTile).add(15).sub(i).get());
        GPU.global(chars).add(i).set(GPU.local(charTile).add(15).sub(i).get());
        GPU.global(shorts).add(i).set(GPU.local(shortTile).add(15).sub(i).get());
        GPU.global(ints).add(i).set(GPU.local(intTile).add(15).sub(i).get());
        GPU.global(longs).add(i).set(GPU.local(longTile).add(15).sub(i).get());
        GPU.global(floats).add(i).set(GPU.local(floatTile).add(15).sub(i).get());
        GPU.global(doubles).add(i).set(GPU.local(doubleTile).add(15).sub(i).get());
    }

    // A record is 29 bytes long, so each field meets every alignment. Checking each byte would
    // take drivers seconds to compile, and another kernel has the faults.
    @Launch(global = 16, local = 16,
            args = "in = random 464 0 127; tile = zeros 464; out = zeros 464; sums = zeros 16")
    @Launch(global = 16, local = 16,
            args = "in = random 464 -128 -1 at 1; tile = zeros 464; out = zeros 464 at 3; sums = zeros 16")
    @GPUUnchecked
    @jtg.api.annotations.GPU
    public static void records(@GPUConstant byte[] in, @GPULocal byte[] tile, @GPUGlobal byte[] out,
            @GPUGlobal long[] sums) {
        int i = GPU.get_global_id(0);
        ConstantBytePtr from = GPU.constant(in).add(29 * i);
        LocalBytePtr mine = GPU.local(tile).add(29 * i);
        mine.asDoublePtr().set(from.readDoubleAt(21));
        mine.longPtrAt(8).set(from.readLongAt(13));
        mine.floatPtrAt(16).set(from.readFloatAt(9));
        mine.asIntPtr().add(5).set(from.readIntAt(5));
        mine.shortPtrAt(24).set(from.readShortAt(3));
        mine.charPtrAt(28).sub(1).set(from.charPtrAt(1).value);
        mine.bytePtrAt(28).set(from.readByteAt(0));
        GPU.local_barrier();
        LocalBytePtr theirs = GPU.local(tile).add(29 * (15 - i));
        GlobalBytePtr to = GPU.global(out).add(29 * i);
        to.set(theirs.value);
        to.charPtrAt(1).set(theirs.readCharAt(1));
        to.shortPtrAt(3).set(theirs.readShortAt(3));
        to.intPtrAt(5).set(theirs.readIntAt(5));
        to.floatPtrAt(9).set(theirs.readFloatAt(16));
        to.longPtrAt(13).set(theirs.readLongAt(20));
        to.doublePtrAt(21).set(theirs.asDoublePtr().value);
        sums[i] = to.readLongAt(1) + to.asShortPtr().value + to.asCharPtr().add(1).value;
    }

    static void increase(GlobalIntPtr cell, FloatPtr total) {
        cell.set(cell.value + 1);
        total.value += cell.value;
    }

    @Launch(global = 8, args = "step = 1; ints = iota 24; blob = iota 97; out = zeros 8")
    @Launch(global = 8, faults = true, args = "step = 1; ints = iota 23; blob = iota 95; out = zeros 8")
    @Launch(global = 1, faults = true, args = "step = -1; ints = iota 24; blob = iota 97; out = zeros 8")
    @Launch(global = 7, faults = true, args = "step = 1; ints = iota 24; blob = iota 84; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void chosenAndWalked(
            int step, @GPUGlobal int[] ints, @GPUGlobal byte[] blob, @GPUGlobal float[] out) {
        int i = GPU.get_global_id(0);
        GlobalIntPtr first = (i & 1) != 0 ? GPU.global(ints) : GPU.global(blob).intPtrAt(1);
        FloatPtr total = new FloatPtr(0.5f);
        GlobalIntPtr cell = first.add(3 * i);
        for (int k = 0; k < 3; k++) {
            increase(cell, total);
            cell = cell.add(step);
        }
        out[i] = total.value;
    }

    @Launch(global = 65536, args = "halves = iota 65536; floats = zeros 65536; again = zeros 196608")
    @jtg.api.annotations.GPU
    public static void everyHalf(
            @GPUGlobal short[] halves, @GPUGlobal float[] floats, @GPUGlobal short[] again) {
        int i = GPU.get_global_id(0);
        float x = GPU.vload_half(i, halves);
        floats[i] = x;
        // Arithmetic may change a NaN's sign, which a half would show.
        float middle = GPU.fmin((x + GPU.vload_half(i + 1 & 0xffff, halves)) / 2, 1e9f);
        GPU.vstore_half(middle, 3 * i, again);
        GPU.vstore_half(Math.nextUp(middle), 3 * i + 1, again);
        GPU.vstore_half(Math.nextDown(middle), 3 * i + 2, again);
    }

    @Launch(global = 5, args = """
            in = random 80 0 31745; two = zeros 10; three = zeros 15; four = zeros 20;
            eight = zeros 40; sixteen = zeros 80""")
    @jtg.api.annotations.GPU
    public static void halfVectors(@GPUGlobal short[] in, @GPUGlobal short[] two, @GPUGlobal short[] three,
            @GPUGlobal short[] four, @GPUGlobal short[] eight, @GPUGlobal short[] sixteen) {
        int i = GPU.get_global_id(0);
        GPU.vstore_half2(GPU.sqrt(GPU.vload_half2(4 - i, in)), i, two);
        GPU.vstore_half3(GPU.sqrt(GPU.vload_half3(4 - i, in)), i, three);
        GPU.vstore_half4(GPU.sqrt(GPU.vload_half4(4 - i, in)), i, four);
        GPU.vstore_half8(GPU.sqrt(GPU.vload_half8(4 - i, in)), i, eight);
        GPU.vstore_half16(GPU.sqrt(GPU.vload_half16(4 - i, in)), i, sixteen);
    }
}
