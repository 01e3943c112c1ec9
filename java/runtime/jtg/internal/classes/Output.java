package jtg.internal.classes;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Writes the numbers of a class file. */
public final class Output extends ByteArrayOutputStream {
    public Output() {}

    public Output u1(int value) {
        write(value);
        return this;
    }

    public Output u2(int value) {
        return u1(value >> 8).u1(value);
    }

    public Output u4(int value) {
        return u2(value >> 16).u2(value);
    }

    public Output bytes(byte[] bytes) {
        writeBytes(bytes);
        return this;
    }

    void text(String text) throws IOException {
        new DataOutputStream(this).writeUTF(text);
    }
}
