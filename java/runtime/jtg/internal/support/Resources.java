package jtg.internal.support;

/** Where javac leaves the bundles. A module does not hide what is under {@code META-INF}. */
public final class Resources {
    public static final String FOLDER = "META-INF/jtg/";
    /** The classes of a jar that have fallback variants, one to a line. */
    public static final String VARIANTS = FOLDER + "variants";
    /** javac had no compiler for some of a jar's kernels. */
    public static final String UNCOMPILED = FOLDER + "uncompiled";

    private Resources() {}

    public static String bundleOf(String className) {
        return FOLDER + className + ".jtgb";
    }

    /** The options that the class was built with, unless they are the defaults. */
    public static String optionsOf(String className) {
        return FOLDER + className + ".options";
    }
}
