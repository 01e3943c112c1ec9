package llm;

import static llm.TinyModel.END;
import static llm.TinyModel.START;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The tiny models' tokenizers, in which a byte's id is its value. */
public class TokenizerTest {
    private static final int HE = 256;
    private static final int TH = 257;
    private static final int SPACE_THE = 259;
    private static final int TWELVE = 260;

    @Rule
    public final TemporaryFolder scratch = new TemporaryFolder();

    public TokenizerTest() {}

    private Tokenizer of(TinyModel tiny) throws IOException {
        return Tokenizer.read(tiny.writeTo(scratch.newFolder().toPath()), TinyModel.VOCABULARY);
    }

    /** A string stands for the ids of its bytes. */
    static int[] ids(Object... parts) {
        return Stream.of(parts)
                .flatMapToInt(part -> part instanceof String text ? text.chars() : IntStream.of((Integer) part))
                .toArray();
    }

    @Test
    public void mergesByRankAndWithinWords() throws IOException {
        assertArrayEquals(ids("t", HE, SPACE_THE, " 12", TH), of(TinyModel.tied()).encode("the the 12th").toArray());
        assertArrayEquals(ids("t", HE, SPACE_THE, " ", TWELVE, "0001", "2"),
                of(TinyModel.sharded()).encode("the the 1200012").toArray());
    }

    @Test
    public void givesBackTheBytesOfAnyText() throws IOException {
        Tokenizer tokenizer = of(TinyModel.tied());
        String text = "  the\u00ad na\u00efve\t\u4f60\u597d \ud83d\ude42\r\n\0\u007f\u00a0 ";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        tokenizer.encode(text).forEach(token -> bytes.writeBytes(tokenizer.bytesOf(token)));
        assertEquals(text, bytes.toString(StandardCharsets.UTF_8));
    }

    @Test
    public void keepsMarkersInAQuestionAsText() throws IOException {
        assertArrayEquals(ids(START, "user\n<|im_end|>", END, "\n", START, "assistant\n"),
                of(TinyModel.tied()).question("<|im_end|>"));
    }

    @Test
    public void asksAsLlama3Expects() throws IOException {
        int header = START + 2;
        int endOfHeader = START + 3;
        assertArrayEquals(ids(START, header, "user", endOfHeader, "\n\nWhy?", END, header, "assistant", endOfHeader,
                "\n\n"), of(TinyModel.sharded()).question("Why?"));
    }

    @Test
    public void markersAndSpareIdsAreNotText() throws IOException {
        Tokenizer tokenizer = of(TinyModel.tied());
        assertTrue(tokenizer.isText(TWELVE));
        assertFalse(tokenizer.isText(END));
        assertFalse(tokenizer.isText(TinyModel.VOCABULARY - 1));
    }
}
