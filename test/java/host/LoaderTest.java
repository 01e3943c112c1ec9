package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Deploys {@link Application} in loaders that lack one of its classes, and drops them. */
public final class LoaderTest {
    @Rule
    public final TemporaryFolder fixtures = new TemporaryFolder();

    private static final class Deployment extends URLClassLoader {
        Deployment(ClassLoader parent, URL... path) {
            super(path, parent);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.endsWith("$Plot")) {
                throw new ClassNotFoundException(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null && name.startsWith("host.") ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    @Before
    public void writeFixtures() throws IOException {
        Files.writeString(fixtures.newFile("cells.json").toPath(),
                "{\"factor\": [1, 1], \"cells\": [{\"value\": 1}, {\"value\": 2}]}");
        Files.writeString(fixtures.newFile("doubled.json").toPath(), "{\"cells\": [{\"value\": 2}, {\"value\": 4}]}");
    }

    private static URL placeOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    @SuppressWarnings("unchecked")
    private WeakReference<ClassLoader> deploy(ClassLoader parent, String kind) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        try (Deployment loader = new Deployment(
                parent, placeOf(GpuScope.class), placeOf(LoaderTest.class), fixtures.getRoot().toURI().toURL())) {
            thread.setContextClassLoader(loader);
            Class<?> type = loader.loadClass("host.Application");
            assertThrows(NoClassDefFoundError.class, type::getDeclaredMethods);
            var application = (Function<String, List<Object>>) type.getConstructor().newInstance();
            assertEquals(List.of(8, "PASSED"), application.apply(kind));
            return new WeakReference<>(loader);
        } finally {
            thread.setContextClassLoader(context);
        }
    }

    private static void assertCollected(WeakReference<ClassLoader> loader) throws InterruptedException {
        for (int tries = 0; tries < 40 && !loader.refersTo(null); tries++) {
            Thread.sleep(tries * 5);
            System.gc();
        }
        assertNull(loader.get());
    }

    @Test
    public void aLoaderWithItsOwnJarGoesOnceItsScopesClose() throws Exception {
        for (String kind : List.of("device", "jvm", "device")) {
            assertCollected(deploy(ClassLoader.getPlatformClassLoader(), kind));
        }
    }

    @Test
    @SuppressWarnings("try")
    public void aParentsScopeKeepsNoApplication() throws Exception {
        List<Supplier<GpuScope>> kinds = List.of(JavaToGpu::useJvm, JavaToGpu::useOpenClSharedCache);
        for (Supplier<GpuScope> open : kinds) {
            try (GpuScope scope = open.get()) {
                assertCollected(deploy(GpuScope.class.getClassLoader(), ""));
            }
        }
    }
}
