package llm;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;

/** A file of the model is missing, damaged, or not what the others describe. */
final class ModelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ModelException(Path file, String problem) {
        super(file + ": " + problem);
    }

    /** Reads a JSON file, and blames it for whatever goes wrong. */
    static <T> T fromJson(Path file, Function<JsonObject, T> reader) {
        try {
            String text = Files.readString(file);
            if (text.startsWith("version ")) {
                throw new IllegalArgumentException("it is no JSON file; a clone without Git LFS has only a pointer");
            }
            return reader.apply(JsonParser.parseString(text).getAsJsonObject());
        } catch (NoSuchFileException absent) {
            throw new ModelException(file, "there is no such file");
        } catch (IllegalArgumentException unsuitable) {
            throw new ModelException(file, unsuitable.getMessage());
        } catch (IOException | RuntimeException failure) {
            throw new ModelException(file, "it is truncated, or not a model's: " + failure);
        }
    }
}
