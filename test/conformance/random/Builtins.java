package random;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The library methods that random kernels call. All are exact, and none shows the bits of a NaN. */
final class Builtins {
    record Builtin(Type result, String name, List<Type> operands) {}

    private static final List<Builtin> ALL = Stream.of(
            each("int long float double", """
                    T Math.min T T
                    T Math.max T T
                    T Math.abs T
                    T GPU.clamp T T T
                    int Box.compare T T"""),
            each("int long", """
                    int Box.bitCount T
                    int Box.numberOfLeadingZeros T
                    int Box.numberOfTrailingZeros T
                    int Box.signum T
                    int Box.compareUnsigned T T
                    T Box.reverse T
                    T Box.reverseBytes T
                    T Box.highestOneBit T
                    T Box.rotateLeft T int
                    T Box.rotateRight T int
                    T GPU.mul_hi T T
                    T GPU.add_sat T T
                    T GPU.hadd T T"""),
            each("float double", """
                    T Math.signum T
                    T Math.fma T T T
                    T GPU.sqrt T
                    T GPU.floor T
                    T GPU.trunc T
                    T GPU.fmin T T
                    T GPU.fmax T T
                    T GPU.step T T
                    boolean Box.isNaN T
                    boolean Box.isFinite T"""),
            each("int", """
                    int Math.round float
                    long Math.round double
                    double Math.sqrt double
                    double Math.ceil double
                    double Math.rint double
                    int Float.floatToIntBits float
                    long Double.doubleToLongBits double
                    long Integer.toUnsignedLong int
                    int Byte.toUnsignedInt byte
                    short Short.reverseBytes short"""))
            .flatMap(builtins -> builtins)
            .toList();

    private Builtins() {}

    static List<Builtin> giving(Type type) {
        return ALL.stream().filter(builtin -> builtin.result() == type).toList();
    }

    /** Each line is a result, a name and operands. T is each of the types, and Box its class. */
    private static Stream<Builtin> each(String types, String lines) {
        return Arrays.stream(types.split(" ")).flatMap(type -> lines.lines().map(line -> {
            String[] words = line.replaceAll("\\bT\\b", type).replace("Box", named(type).box()).split(" ");
            return new Builtin(named(words[0]), words[1], Arrays.stream(words).skip(2).map(Builtins::named).toList());
        }));
    }

    private static Type named(String keyword) {
        return Type.valueOf(keyword.toUpperCase(Locale.ROOT));
    }
}
