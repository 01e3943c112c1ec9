package host;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jtg.internal.files.PrivateFolder;
import org.junit.Before;
import org.junit.Test;

/** How the jar's native files reach the disk. */
public final class UnpackTest extends JavacProject {
    private static final String ANSWER = "answer 1 on a device";
    private static final String LIBRARY = "META-INF/jtg-native/linux-amd64/libjtg.so";

    private Path chosen;

    @Before
    public void buildProgram() throws IOException {
        build("--release", "17", source("app/Main.java", PROGRAM), helper("return 1;"));
        chosen = root.resolve("native files");
    }

    private Command program(Object jar, String option) {
        return new Command("java", option, "-cp", jar + ":" + out, "app.Main", "cpu");
    }

    private Command program(Object jar) {
        return program(jar, "-Djtg.native.dir=" + chosen);
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }

    @Test
    public void processesThatStartAtOnceShareOnePrivateCopy() throws Exception {
        Files.delete(bundle); // so that they need the compiler too
        List<Process> processes = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            processes.add(program(JAR).start());
        }
        for (Process process : processes) {
            assertHolds(Command.succeeded(process), ANSWER);
        }
        List<Path> files = filesIn(chosen);
        assertEquals(files.toString(), 2, files.size());
        assertEquals("rwx------",
                PosixFilePermissions.toString(Files.getPosixFilePermissions(files.get(0).getParent())));
    }

    @Test
    public void aDamagedCopyIsReplacedAndADamagedJarRefused() throws Exception {
        program(RUNTIME_JAR).succeed();
        Path copy = filesIn(chosen).get(0);
        byte[] whole = Files.readAllBytes(copy);
        byte[] damaged = whole.clone();
        damaged[damaged.length / 2] ^= 1;
        Files.write(copy, damaged);
        assertHolds(program(RUNTIME_JAR).succeed(), ANSWER);
        assertArrayEquals(whole, Files.readAllBytes(copy));

        Files.delete(copy);
        Map<String, byte[]> entries = Rewriting.read(Path.of(RUNTIME_JAR));
        entries.put(LIBRARY, damaged);
        assertHolds(program(Rewriting.jar(root.resolve("damaged.jar"), entries)).fail(),
                "the jar is damaged: /" + LIBRARY + " does not have its digest");
        assertEquals(List.of(), filesIn(chosen));
    }

    @Test
    public void oldFilesGoAndThoseInUseStay() throws Exception {
        PrivateFolder folder = new PrivateFolder(chosen, "kept");
        List<String> names = List.of(".jtg-draft-live", "in-use", "recent", ".jtg-draft-dead", "old");
        int[] minutesOld = {0, 1, 20, 30, 40};
        for (int i = 0; i < names.size(); i++) {
            Files.setLastModifiedTime(Files.write(folder.path.resolve(names.get(i)), new byte[10]),
                    FileTime.from(Instant.now().minusSeconds(60 * minutesOld[i])));
        }
        folder.prune(20);
        assertEquals(Set.copyOf(names.subList(0, 3)), Set.of(folder.path.toFile().list()));
        folder.prune(0);
        assertEquals(Set.copyOf(names.subList(0, 2)), Set.of(folder.path.toFile().list()));
    }

    @Test
    public void aJarWhoseOwnPackageWasMovedSaysSo() throws Exception {
        Path shaded = Rewriting.jar(root.resolve("shaded.jar"),
                Rewriting.shade(Rewriting.read(Path.of(RUNTIME_JAR), out), "jtg", "moved/jtg"));
        assertHolds(program(shaded).fail(), "shading has moved its classes to moved.jtg.internal");
    }

    @Test
    public void aFolderThatOthersCanWriteIsNeverUsed() throws Exception {
        Command inTemporaryFolder = program(RUNTIME_JAR, "-Djava.io.tmpdir=" + Files.createDirectory(chosen))
                .with("JTG_CACHE", bundle.resolve("cannot be a folder"));
        inTemporaryFolder.succeed();
        Path copy = filesIn(chosen).get(0);
        Files.delete(copy);
        Files.setPosixFilePermissions(copy.getParent(), PosixFilePermissions.fromString("rwxrwxrwx"));

        assertHolds(inTemporaryFolder.succeed(), ANSWER);
        assertHolds(program(RUNTIME_JAR).fail(), "is not a folder that this user alone can use");
        assertEquals(List.of(), filesIn(chosen));
    }
}
