package jtg.internal.compiler;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import jtg.internal.Version;
import jtg.internal.classes.ClassDigests;
import jtg.internal.support.Message;

/**
 * A running compiler, for one thread at a time. The other half is tools/jtg-compile/Server.cpp, which ends when its
 * input does, and so cannot outlive this JVM.
 */
final class CompilerProcess {
    private static final byte[] GREETING = ("jtg " + Version.TEXT + " protocol 2\n").getBytes(StandardCharsets.UTF_8);
    private static final int MOST_STARTS = 100;

    private enum Reply { NEED_CLASS, COMPILED, ENDED }

    record Answer(byte[] bundle, List<Finding> findings, List<ClassDigests.Use> used, byte[] requests, byte[] layout,
            String printed) {}

    private final Process process;

    private CompilerProcess(Process process) {
        this.process = process;
    }

    static CompilerProcess start(String program) throws IOException {
        CompilerProcess compiler = new CompilerProcess(spawn(program));
        if (!Arrays.equals(compiler.process.getInputStream().readNBytes(GREETING.length), GREETING)) {
            throw new IOException("it does not answer as jtg " + Version.TEXT + " does" + compiler.lastWords());
        }
        return compiler;
    }

    private static Process spawn(String program) throws IOException {
        for (int starts = 1; ; starts++) {
            try {
                return new ProcessBuilder(program, "--serve").start();
            } catch (IOException failure) {
                // ETXTBSY: another thread's new process holds, for a moment, the file that this one has just written.
                if (starts == MOST_STARTS || !String.valueOf(failure.getMessage()).matches("(?s).*error\\W+26\\b.*")) {
                    throw failure;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(starts));
            }
        }
    }

    /** If it throws, the process has ended. */
    Answer compile(String className, List<String> flags, byte[] shape, Function<String, byte[]> classes)
            throws IOException {
        Answer answer = null;
        String crash;
        String printed;
        try {
            send(new Message.Writer().text(className.replace('.', '/')).texts(flags).bytes(shape));
            Message.Reader in = receive();
            for (Reply reply; (reply = in.choice(Reply.class)) != Reply.ENDED; in = receive()) {
                if (reply == Reply.NEED_CLASS) {
                    offer(classes.apply(in.text().replace('/', '.')));
                } else {
                    answer = new Answer(in.bytes(), in.list(Finding::read), in.list(CompilerProcess::readUse),
                            in.bytes(), in.bytes(), "");
                }
            }
            crash = in.text();
            printed = in.text().strip();
        } catch (IOException lost) {
            throw new IOException("the compiler stopped while it compiled " + className + lastWords(), lost);
        } catch (RuntimeException | Error thrown) {
            close();
            throw thrown;
        }
        if (answer == null || !crash.isEmpty()) {
            close();
            throw new IOException(crash.isEmpty() ? printed.replaceFirst("^jtg: error: ", "")
                    : ("the compiler crashed on " + className + " (" + crash + ")\n" + printed).strip());
        }
        return new Answer(answer.bundle, answer.findings, answer.used, answer.requests, answer.layout, printed);
    }

    private static ClassDigests.Use readUse(Message.Reader in) {
        Function<Message.Reader, ClassDigests.Member> member = at -> new ClassDigests.Member(at.text(), at.text());
        return new ClassDigests.Use(in.text(), in.list(member), in.list(member));
    }

    /** Sends a class file, or null. */
    private void offer(byte[] file) {
        try {
            send(new Message.Writer().flag(file != null).bytes(file == null ? new byte[0] : file));
        } catch (IOException ended) {
            // Its last reply, which is still to be read, says why.
        }
    }

    private void send(Message.Writer message) throws IOException {
        process.getOutputStream().write(new Message.Writer().bytes(message.toBytes()).toBytes());
        process.getOutputStream().flush();
    }

    private Message.Reader receive() throws IOException {
        return new Message.Reader(take(new Message.Reader(take(Long.BYTES)).integer()));
    }

    private byte[] take(int count) throws IOException {
        byte[] bytes = process.getInputStream().readNBytes(Math.max(count, 0));
        if (bytes.length != count) {
            throw new EOFException();
        }
        return bytes;
    }

    /** Ends it, and gives what it wrote to its standard error, to follow a sentence. */
    private String lastWords() throws IOException {
        try {
            byte[] said = process.getErrorStream().readNBytes(process.getErrorStream().available());
            return said.length == 0 ? "" : ": " + new String(said, StandardCharsets.UTF_8).strip();
        } finally {
            close();
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void close() {
        process.destroyForcibly();
    }
}
