package jtg.internal.classes;

import java.util.HashMap;
import java.util.Map;

/** Pairs each class's name when a bundle was compiled with its name when the bundle runs. */
final class Relocation {
    private final Map<String, String> present = new HashMap<>();
    private final Map<String, String> original = new HashMap<>();
    /** The packages that have moved. */
    private final Map<String, String> packages = new HashMap<>();

    /** Gives false if either name is already another's. */
    boolean pair(String then, String now) {
        present.putIfAbsent(then, now);
        original.putIfAbsent(now, then);
        if (!then.equals(now) && Names.withoutPackage(then).equals(Names.withoutPackage(now))) {
            packages.putIfAbsent(Names.packageOf(then), Names.packageOf(now));
        }
        return present.get(then).equals(now) && original.get(now).equals(then);
    }

    /** A class that has no pair is taken to have gone with its package. */
    String presentName(String then) {
        String home = Names.packageOf(then);
        return present.getOrDefault(then, packages.getOrDefault(home, home) + Names.withoutPackage(then));
    }

    /** Whether a string is the same, but for the name of a package that has moved. */
    boolean explains(String then, String now) {
        for (Map.Entry<String, String> move : packages.entrySet()) {
            String from = move.getKey().replaceFirst("/$", "");
            String to = move.getValue().replaceFirst("/$", "");
            // The tool may have been told to move an outer package.
            while (from.contains("/") && to.contains("/")
                    && Names.withoutPackage(from).equals(Names.withoutPackage(to))) {
                from = from.substring(0, from.lastIndexOf('/'));
                to = to.substring(0, to.lastIndexOf('/'));
            }
            if (differBy(then, now, from, to) || differBy(then, now, from.replace('/', '.'), to.replace('/', '.'))) {
                return true;
            }
        }
        return false;
    }

    private static boolean differBy(String then, String now, String from, String to) {
        int at = then.indexOf(from);
        return !from.isEmpty() && at >= 0 && (now.equals(then.replace(from, to))
                || now.equals(then.substring(0, at) + to + then.substring(at + from.length())));
    }
}
