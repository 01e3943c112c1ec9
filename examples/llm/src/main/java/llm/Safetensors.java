package llm;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jtg.api.GPU;
import jtg.runtime.GpuBuffer;

/** The tensors in a folder's files. Each file is the length of a header, the header in JSON, and the data. */
final class Safetensors implements Weights.Source {
    private static final int LONGEST_HEADER = 100 << 20;
    private static final Map<String, Integer> BYTES = Map.of("BF16", 2, "F16", 2, "F32", 4);

    private record Entry(String dtype, List<Integer> shape, long[] data_offsets) {}

    private record Tensor(Path file, Entry entry, long start, long bytes) {}

    private final Path folder;
    private final Map<String, Tensor> tensors = new HashMap<>();

    Safetensors(Path folder) {
        this.folder = folder;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*.safetensors")) {
            files.forEach(this::index);
        } catch (IOException failure) {
            throw new ModelException(folder, "it cannot be listed: " + failure);
        }
    }

    private void index(Path file) {
        long size = file.toFile().length();
        requireSize(file, size, Long.BYTES);
        long length = map(file, 0, Long.BYTES).getLong();
        if (length < 2 || length > LONGEST_HEADER) {
            throw new ModelException(file, "it is no safetensors file; a clone without Git LFS has only a pointer");
        }
        long data = Long.BYTES + length;
        requireSize(file, size, data);
        String header = StandardCharsets.UTF_8.decode(map(file, Long.BYTES, length)).toString();
        try {
            Gson gson = new Gson();
            JsonParser.parseString(header).getAsJsonObject().asMap().forEach((name, json) -> {
                if (name.equals("__metadata__")) {
                    return;
                }
                Entry entry = gson.fromJson(json, Entry.class);
                long[] ends = entry == null ? null : entry.data_offsets;
                if (ends == null || ends.length != 2 || ends[0] < 0 || ends[1] < ends[0]) {
                    throw new JsonParseException(name + " has no place");
                }
                requireSize(file, size, Math.addExact(data, ends[1]));
                if (tensors.put(name, new Tensor(file, entry, data + ends[0], ends[1] - ends[0])) != null) {
                    throw new ModelException(folder, "two of its files have " + name);
                }
            });
        } catch (JsonParseException | IllegalStateException | ArithmeticException damage) {
            throw new ModelException(file, "its header is damaged: " + damage.getMessage());
        }
    }

    private static void requireSize(Path file, long size, long needed) {
        if (size < needed) {
            throw new ModelException(file, "it is truncated: it has " + size + " bytes, and needs at least " + needed);
        }
    }

    private static ByteBuffer map(Path file, long start, long bytes) {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, start, bytes).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException | IllegalArgumentException failure) {
            throw new ModelException(file, "it cannot be mapped: " + failure);
        }
    }

    /** A layer that is left over would be ignored, and the text would make no sense. */
    void requireLayers(int count) {
        if (tensors.containsKey("model.layers." + count + ".input_layernorm.weight")) {
            throw new ModelException(folder, "its weights have more than the " + count + " layers of config.json");
        }
    }

    @Override
    public void read(String name, List<Integer> shape, GpuBuffer<short[]> into) {
        Tensor tensor = tensors.get(name);
        if (tensor == null) {
            throw new ModelException(folder, "no .safetensors file has " + name + ", which config.json calls for");
        }
        String type = String.valueOf(tensor.entry.dtype);
        if (!shape.equals(tensor.entry.shape)) {
            throw new ModelException(tensor.file,
                    name + " has the shape " + tensor.entry.shape + ", but config.json calls for " + shape);
        }
        if (!BYTES.containsKey(type) || tensor.bytes != (long) into.length() * BYTES.get(type)) {
            throw new ModelException(tensor.file, name + " is " + tensor.bytes + " bytes of " + type + ", and not "
                    + into.length() + " numbers in BF16, F16 or F32");
        }
        ByteBuffer data = map(tensor.file, tensor.start, tensor.bytes);
        if (type.equals("BF16")) {
            into.write(data.asShortBuffer());
            return;
        }
        short[] rounded = new short[into.length()];
        boolean isHalf = type.equals("F16");
        for (int i = 0; i < rounded.length; i++) {
            rounded[i] = GPU.floatToBfloat16(isHalf ? GPU.float16ToFloat(data.getShort()) : data.getFloat());
        }
        into.write(rounded);
    }
}
