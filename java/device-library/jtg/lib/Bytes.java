package jtg.lib;

import jtg.api.GPU;

/** Little-endian values at any place in a byte array, for pointer views. Not part of the API. */
public final class Bytes {
    private Bytes() {}

    public static byte getByte(byte[] bytes, int at) {
        return bytes[at];
    }

    public static void putByte(byte[] bytes, int at, byte value) {
        bytes[at] = value;
    }

    public static char getChar(byte[] bytes, int at) {
        return (char) getShort(bytes, at);
    }

    public static void putChar(byte[] bytes, int at, char value) {
        putShort(bytes, at, (short) value);
    }

    public static short getShort(byte[] bytes, int at) {
        return (short) (bytes[at] & 0xff | bytes[at + 1] << 8);
    }

    public static void putShort(byte[] bytes, int at, short value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
    }

    public static int getInt(byte[] bytes, int at) {
        return getChar(bytes, at) | getShort(bytes, at + 2) << 16;
    }

    public static void putInt(byte[] bytes, int at, int value) {
        putShort(bytes, at, (short) value);
        putShort(bytes, at + 2, (short) (value >> 16));
    }

    public static long getLong(byte[] bytes, int at) {
        return getInt(bytes, at) & 0xffffffffL | (long) getInt(bytes, at + 4) << 32;
    }

    public static void putLong(byte[] bytes, int at, long value) {
        putInt(bytes, at, (int) value);
        putInt(bytes, at + 4, (int) (value >> 32));
    }

    public static float getFloat(byte[] bytes, int at) {
        return GPU.as_float(getInt(bytes, at));
    }

    public static void putFloat(byte[] bytes, int at, float value) {
        putInt(bytes, at, GPU.as_int(value));
    }

    public static double getDouble(byte[] bytes, int at) {
        return GPU.as_double(getLong(bytes, at));
    }

    public static void putDouble(byte[] bytes, int at, double value) {
        putLong(bytes, at, GPU.as_long(value));
    }
}
