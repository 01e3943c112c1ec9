package jtg.model.java.lang.reflect;

/** Scala reads its generic arrays this way. The importer knows each array's type, so it compiles only one branch. */
public final class Array {
    private Array() {}

    public static int getLength(Object array) {
        return array instanceof boolean[] booleans ? booleans.length
                : array instanceof byte[] bytes ? bytes.length
                : array instanceof short[] shorts ? shorts.length
                : array instanceof char[] chars ? chars.length
                : array instanceof int[] ints ? ints.length
                : array instanceof long[] longs ? longs.length
                : array instanceof float[] floats ? floats.length
                : array instanceof double[] doubles ? doubles.length
                : asObjects(array).length;
    }

    public static Object get(Object array, int index) {
        return array instanceof boolean[] booleans ? (Object) booleans[index]
                : array instanceof byte[] bytes ? (Object) bytes[index]
                : array instanceof short[] shorts ? (Object) shorts[index]
                : array instanceof char[] chars ? (Object) chars[index]
                : array instanceof int[] ints ? (Object) ints[index]
                : array instanceof long[] longs ? (Object) longs[index]
                : array instanceof float[] floats ? (Object) floats[index]
                : array instanceof double[] doubles ? (Object) doubles[index]
                : asObjects(array)[index];
    }

    private static Object[] asObjects(Object array) {
        if (array != null && !(array instanceof Object[])) {
            throw new IllegalArgumentException("not an array");
        }
        return (Object[]) array;
    }
}
