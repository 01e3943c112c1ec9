package oracle;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiFunction;
import jtg.api.images.Image;
import jtg.api.images.ImageFormat;
import jtg.api.images.Sampler;
import jtg.lib.ImageData;

/**
 * Reads a sampler such as {@code linear,repeat,normalized}, and an image such as {@code rgba-float 5x4 random -1 1}:
 * its format, its sizes, and its channels as an array of {@link Arguments} without the length.
 */
final class Images {
    private Images() {}

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    static Sampler sampler(String text) {
        String[] words = text.split(",");
        return new Sampler(constant(Sampler.Filter.class, words[0]), constant(Sampler.Addressing.class, words[1]),
                text.endsWith(",normalized"));
    }

    /** The image lies in the array that {@code arrays} makes of an element's type and a text. */
    static Image image(Class<? extends Image> type, String text, BiFunction<Class<?>, String, Object> arrays) {
        String[] words = text.split(" ", 3);
        ImageData data = new ImageData(ImageData.Kind.of(type), constant(ImageFormat.class, words[0]),
                Arrays.stream(words[1].split("x")).mapToInt(Integer::parseInt).toArray());
        data.keepIn(arrays.apply(data.format.arrayType().getComponentType(),
                words[2].replaceFirst("^\\w+", "$0 " + data.length(null))));
        return data.newHandle(type);
    }
}
