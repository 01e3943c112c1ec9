package jtg.model.java.lang;

/** The superclass of enums. */
public abstract class Enum implements Comparable<Enum> {
    private final String name;
    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    public final String name() {
        return name;
    }

    public final int ordinal() {
        return ordinal;
    }

    @Override
    public final int compareTo(Enum other) {
        return ordinal - other.ordinal;
    }
}
