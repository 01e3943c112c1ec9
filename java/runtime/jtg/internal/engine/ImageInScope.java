package jtg.internal.engine;

import java.lang.reflect.Array;
import java.util.Arrays;
import jtg.api.images.Image;
import jtg.api.images.ImageFormat;
import jtg.internal.Errors;
import jtg.internal.bridge.Handle;
import jtg.internal.values.Layout;
import jtg.lib.ImageData;

/** An image of an engine: a native one, or an array on the JVM. */
public final class ImageInScope extends ImageData {
    public final Engine engine;
    /** Null on the JVM. */
    private Handle memory;

    private ImageInScope(Engine engine, Kind kind, ImageFormat format, int[] sizes) {
        super(kind, format, sizes);
        this.engine = engine;
    }

    /** Its texels are zeros. */
    public static <I extends Image> I create(Engine engine, Class<I> type, ImageFormat format, int[] sizes) {
        ImageInScope data = new ImageInScope(engine, Kind.of(type), format, sizes);
        int length = data.length(null);
        if (engine instanceof DeviceMemory device) {
            data.memory = device.createImage(data, Arrays.stream(data.sizes()).asLongStream().toArray(),
                    (long) length * Layout.of(format.arrayType().getComponentType()).size());
        } else {
            data.keepIn(Array.newInstance(format.arrayType().getComponentType(), length));
        }
        return data.newHandle(type);
    }

    /** Throws unless the image is open, and the engine's own. */
    public static ImageInScope usableIn(Engine user, Image image) {
        if (image.data() instanceof ImageInScope data && data.engine == user) {
            return data;
        }
        throw Errors.invocation("image-of-other-context", "the image belongs to another scope, or to other options",
                "make it in the scope that uses it, and launch with that scope's options");
    }

    public long address() {
        return memory.address();
    }

    @Override
    public RuntimeException refusal(String blocker, String summary) {
        return Errors.invocation(blocker, summary, "");
    }

    @Override
    public void transfer(Object array, Integer level, boolean toImage) {
        engine.performLive("read or write an image", () -> {
            if (isClosed()) {
                throw Errors.closed("image");
            }
            if (engine instanceof DeviceMemory device) {
                requireFit(array, level);
                device.transferImage(memory, level == null ? -1 : level, array, toImage);
                return;
            }
            if (!toImage) {
                engine.noteRead(MemoryRange.all(this));
                engine.finish();
            }
            super.transfer(array, level, toImage);
            if (toImage) {
                engine.noteWrite(MemoryRange.all(this), level == null);
            }
        });
    }

    @Override
    public boolean isClosed() {
        return super.isClosed() || engine.isClosed();
    }

    @Override
    public void close() {
        engine.performUnlessClosed(() -> {
            super.close();
            engine.epoch++;
            engine.letGoOfBuffers();
            if (memory != null) {
                memory.release();
            }
        });
    }
}
