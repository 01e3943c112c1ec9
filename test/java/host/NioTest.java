package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assume.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import jtg.runtime.GpuBuffer;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Copies between device buffers and NIO buffers, mapped files and memory segments. */
public final class NioTest extends OnEachBackend {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void eachTypeIsUploadedFromItsPositionToItsLimit() {
        FloatBuffer floats = FloatBuffer.wrap(new float[] {1, 2, 3, 4}, 1, 2);
        assertArrayEquals(new float[] {2, 3}, scope.upload(floats).toArray(), 0);
        assertEquals(List.of(1, 3), List.of(floats.position(), floats.limit()));
        assertArrayEquals(new byte[] {-1}, scope.upload(ByteBuffer.wrap(new byte[] {-1})).toArray());
        assertArrayEquals(new short[] {-2}, scope.upload(ShortBuffer.wrap(new short[] {-2})).toArray());
        assertArrayEquals("é".toCharArray(), scope.upload(CharBuffer.wrap("é")).toArray());
        assertArrayEquals(new long[] {1L << 40}, scope.upload(LongBuffer.wrap(new long[] {1L << 40})).toArray());
        assertArrayEquals(new double[] {0.1}, scope.upload(DoubleBuffer.wrap(new double[] {0.1})).toArray(), 0);
        assertArrayEquals(new int[0], scope.upload(IntBuffer.allocate(0)).toArray());
    }

    @Test
    public void everyKindOfMemoryGivesAndTakesTheSameNumbers() {
        int[] values = IntStream.range(0, 5_000_001).toArray();
        int bytes = 4 * values.length;
        GpuBuffer<int[]> buffer = scope.upload(values);
        GpuBuffer<int[]> other = scope.allocate(int[].class, values.length + 1).slice(1, values.length);
        for (ByteBuffer memory : List.of(ByteBuffer.allocate(bytes), scope.allocatePinned(bytes + 4).position(4),
                ByteBuffer.allocateDirect(bytes + 1).position(1))) {
            IntBuffer bigEndian = memory.order(ByteOrder.BIG_ENDIAN).asIntBuffer();
            buffer.read(bigEndian);
            assertEquals(IntBuffer.wrap(values), bigEndian);
            buffer.read(memory.order(ByteOrder.nativeOrder()));
            assertEquals(IntBuffer.wrap(values), memory.asIntBuffer());
            other.write(memory.putInt(memory.position(), -1));
            assertEquals(memory.asIntBuffer(), IntBuffer.wrap(other.toArray()));
        }
    }

    @Test
    public void aMappedFileIsReadAndWritten() throws IOException {
        Path file = Files.write(folder.getRoot().toPath().resolve("numbers"), new byte[] {1, 0, 0, 0, 2, 0, 0, 0});
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer readOnly = channel.map(FileChannel.MapMode.READ_ONLY, 0, 8);
            assertRefused("argument-byte-order", () -> scope.upload(int[].class, readOnly));
            GpuBuffer<int[]> buffer = scope.upload(int[].class, readOnly.order(ByteOrder.LITTLE_ENDIAN));
            assertRefused("argument-not-writable", () -> buffer.read(readOnly));
            buffer.read(channel.map(FileChannel.MapMode.READ_WRITE, 0, 8).asIntBuffer());
        }
        assertArrayEquals(new byte[] {0, 0, 0, 1, 0, 0, 0, 2}, Files.readAllBytes(file));
    }

    @Test
    public void whatDoesNotFitIsRefused() {
        GpuBuffer<int[]> buffer = scope.allocate(int[].class, 2);
        assertRefused("buffer-shape-mismatch", () -> buffer.write(IntBuffer.allocate(3)));
        assertRefused("buffer-shape-mismatch", () -> buffer.write(scope.allocatePinned(9)));
        assertRefused("argument-type-mismatch", () -> buffer.read(FloatBuffer.allocate(2)));
        assertRefused("argument-type-mismatch", () -> buffer.readSegment("text"));
        assertRefused("argument-type-mismatch", () -> scope.upload(Kernels.Pair[].class, scope.allocatePinned(8)));
        assertRefused("argument-null", () -> buffer.write((IntBuffer) null));
    }

    @Test
    public void aSegmentIsCopiedWhileItsArenaIsOpen() throws Exception {
        assumeTrue("segments need JDK 22", Runtime.version().feature() >= 22);
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        Object arena = arenas.getMethod("ofConfined").invoke(null);
        Object offHeap = arenas.getMethod("allocate", long.class).invoke(arena, 8L);
        int[] values = {5, 6};
        Object onHeap = Class.forName("java.lang.foreign.MemorySegment").getMethod("ofArray", int[].class)
                .invoke(null, values);

        GpuBuffer<int[]> buffer = scope.uploadSegment(int[].class, onHeap);
        buffer.readSegment(offHeap);
        assertArrayEquals(new long[] {5 + (6L << 32)}, scope.uploadSegment(long[].class, offHeap).toArray());
        buffer.write(new int[] {7, 8});
        buffer.readSegment(onHeap);
        assertArrayEquals(new int[] {7, 8}, values);
        assertRefused("argument-type-mismatch", () -> scope.upload(offHeap));
        ((AutoCloseable) arena).close();
        assertThrows(IllegalStateException.class, () -> buffer.writeSegment(offHeap));
    }
}
