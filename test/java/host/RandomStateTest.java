package host;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import jtg.api.GpuScope;
import jtg.api.JavaToGpu;
import jtg.runtime.GpuRuntimeException;
import org.junit.Test;

/**
 * Random kernels on objects and static state leave the whole heap as plain Java does, identities and all, or are
 * refused. {@code -Dfirst} and {@code -Dseeds} choose the kernels.
 */
public final class RandomStateTest extends JavacProject {
    private static final int WORLDS = 40;
    private static final Pattern REFUSAL = Pattern.compile("State.java:(\\d+): error: .*\\[(.*)]");
    private static final List<String> RULES = List.of("shared-object", "stale-reference");

    /** Kernel n stands on line n + 2. */
    private boolean compile(List<Long> seeds) throws Exception {
        StringBuilder text = new StringBuilder("import java.util.*; import java.util.function.*; "
                + "import java.util.stream.*; import jtg.api.annotations.*; public final class State {\n");
        for (long seed : seeds) {
            text.append("@GPU public static void kernel%1$d%2$s { %3$s } public static void plain%1$d%2$s { %3$s }\n"
                    .formatted(seed, RandomState.PARAMETERS, new RandomState(seed).body()));
        }
        return javac("-Ajtg.modules=spir-v", "-Xmaxerrs", "9999", source("State.java", text + RandomState.MEMBERS + "}"));
    }

    @Test
    public void kernelsGiveJavasHeapOrAreRefused() throws Exception {
        long first = Long.getLong("first", 0);
        List<Long> seeds = new ArrayList<>(LongStream.range(first, first + Long.getLong("seeds", 12)).boxed().toList());
        int generated = seeds.size();
        if (!compile(seeds)) {
            seeds.removeAll(REFUSAL.matcher(messages).results().filter(refusal -> RULES.contains(refusal.group(2)))
                    .map(refusal -> first + Integer.parseInt(refusal.group(1)) - 2).toList());
            assertBuilt(compile(seeds));
        }
        int compared = 0;
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()});
                GpuScope scope = JavaToGpu.useVulkan()) {
            for (long seed : seeds) {
                for (long world = 0; world < WORLDS; world++) {
                    compared += agrees(loader.loadClass("State"), seed, seed * WORLDS + world) ? 1 : 0;
                }
            }
            scope.finish();
        }
        System.out.printf("%d of %d kernels compiled, and %d launches ran to their end%n", seeds.size(), generated, compared);
        assertTrue(compared >= generated * WORLDS / 5);
    }

    /** Gives whether both ran to their end. */
    private static boolean agrees(Class<?> state, long seed, long worldSeed) throws Exception {
        String which = "kernel " + seed + " in world " + worldSeed + ": " + new RandomState(seed).body();
        Object[] world = (Object[]) state.getMethod("world", long.class).invoke(null, worldSeed);
        String before = describe(world);
        Throwable thrown = call(state, "plain" + seed, world);
        String java = describe(world);
        world = (Object[]) state.getMethod("world", long.class).invoke(null, worldSeed);
        Throwable failure = call(state, "kernel" + seed, world);
        if (failure == null) {
            assertEquals(which, null, thrown);
            assertEquals(which, java, describe(world));
            return true;
        }
        String blocker = failure instanceof GpuRuntimeException known ? known.blocker() : "";
        boolean isRefusal = blocker.equals("argument-overlaps") || failure.toString().contains("after replacing it");
        assertTrue(which + failure, isRefusal || thrown != null && blocker.equals("null-reference"));
        assertEquals(which, before, describe(world));
        return false;
    }

    private static Throwable call(Class<?> state, String name, Object[] world) throws IllegalAccessException {
        Method method = Arrays.stream(state.getMethods()).filter(each -> each.getName().equals(name)).findAny().get();
        try {
            method.invoke(null, Arrays.copyOf(world, method.getParameterCount()));
            return null;
        } catch (InvocationTargetException thrown) {
            return thrown.getCause();
        }
    }

    /** The list of the first objects comes first, so that they have the same numbers whatever was done. */
    private static String describe(Object[] world) throws IllegalAccessException {
        Map<Object, Integer> numbers = new IdentityHashMap<>();
        List<Object> objects = new ArrayList<>(List.of(world[world.length - 1], world));
        StringBuilder text = new StringBuilder();
        for (int done = 0; done < objects.size(); done++) {
            text.append('\n').append(done).append(':');
            for (Object part : partsOf(objects.get(done))) {
                if (part == null || part instanceof Integer || part instanceof Record) {
                    text.append(' ').append(part);
                } else {
                    text.append(" #").append(numbers.computeIfAbsent(part, added -> {
                        objects.add(added);
                        return objects.size() - 1;
                    }));
                }
            }
        }
        return text.toString();
    }

    private static List<Object> partsOf(Object object) throws IllegalAccessException {
        List<Object> parts = new ArrayList<>();
        for (int i = 0; object.getClass().isArray() && i < Array.getLength(object); i++) {
            parts.add(Array.get(object, i));
        }
        for (Field field : object.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                parts.add(field.get(object));
            }
        }
        return parts;
    }
}
