package jtg.javac;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Writes the numbers of a class file. */
final class Output extends ByteArrayOutputStream {
    Output u1(int value) {
        write(value);
        return this;
    }

    Output u2(int value) {
        return u1(value >> 8).u1(value);
    }

    Output u4(int value) {
        return u2(value >> 16).u2(value);
    }

    Output bytes(byte[] bytes) {
        writeBytes(bytes);
        return this;
    }

    void text(String text) throws IOException {
        new DataOutputStream(this).writeUTF(text);
    }
}
