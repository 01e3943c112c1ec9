package jtg.model.java.lang;

/** What the boxed numbers share. */
public abstract class Number {
    protected Number() {}

    public abstract int intValue();

    public abstract long longValue();

    public abstract float floatValue();

    public abstract double doubleValue();

    public short shortValue() {
        return (short) intValue();
    }

    public byte byteValue() {
        return (byte) intValue();
    }
}
