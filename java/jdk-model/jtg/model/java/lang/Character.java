package jtg.model.java.lang;

/** Boxing, and the arithmetic of {@link java.lang.Character}. */
public final class Character implements Comparable<Character> {
    private final char value;

    private Character(char value) {
        this.value = value;
    }

    public static Character valueOf(char value) {
        return new Character(value);
    }

    public char charValue() {
        return value;
    }

    @Override
    public int compareTo(Character other) {
        return compare(value, other.value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Character box && compareTo(box) == 0;
    }

    @Override
    public int hashCode() {
        return hashCode(value);
    }

    public static int hashCode(char x) {
        return x;
    }

    public static int compare(char x, char y) {
        return x - y;
    }

    public static char reverseBytes(char x) {
        return (char) (Integer.reverseBytes(x) >> 16);
    }
}
