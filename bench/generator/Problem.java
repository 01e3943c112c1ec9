package generator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One launch of a kernel. The kernel's {@code describe} method fills it in, once for each size. */
public final class Problem {
    public enum Scale { GPU, CPU, SMALL }

    /** See {@link #random}; {@code ascendsTo} is null except for {@link #ascending}. */
    public record RandomArray(int length, double low, double high, Integer ascendsTo) {
        @Override
        public String toString() {
            return json(ascendsTo == null ? Map.of("length", length, "low", low, "high", high)
                    : Map.of("length", length, "low", low, "high", high, "ascendsTo", ascendsTo));
        }
    }

    private final Scale scale;
    private final boolean isRound;
    private final int groupChoice;
    private final List<String> sizes = new ArrayList<>();
    /** Each value prints as JSON. */
    private final Map<String, Object> fields = new LinkedHashMap<>();

    int groupChoices = 1;
    private int dimensions;
    private boolean testsItsIds;
    private int[] global;
    private int[] local;
    private List<Object> arguments;

    private Problem(Scale scale, boolean isRound, int groupChoice) {
        this.scale = scale;
        this.isRound = isRound;
        this.groupChoice = groupChoice;
    }

    /** The launch of the kernel in the class {@code name}. */
    public static Problem of(String name, Scale scale, boolean isRound, int groupChoice)
            throws ReflectiveOperationException {
        Problem problem = new Problem(scale, isRound, groupChoice);
        if (Workloads.ALL.containsKey(name)) {
            Workloads.ALL.get(name).accept(problem);
        } else {
            Class.forName(name).getMethod("describe", Problem.class).invoke(null, problem);
        }
        return problem;
    }

    /** A length on a GPU, on a CPU, and for a quick check. The awkward run gets one less. */
    public int size(int gpu, int cpu, int small) {
        int size = new int[] {gpu, cpu, small}[scale.ordinal()] - (isRound ? 0 : 1);
        sizes.add(Integer.toString(size));
        return size;
    }

    /** For a kernel that observes its group: each of the edges in turn. */
    public int groupEdge(int... edges) {
        groupChoices = edges.length;
        return edges[groupChoice];
    }

    /** An array with values from {@code low} up to, but not including, {@code high}. */
    public Object random(int length, double low, double high) {
        return new RandomArray(length, low, high, null);
    }

    public Object random(int length) {
        return random(length, -1, 1);
    }

    public Object randomBytes(int length) {
        return random(length, Byte.MIN_VALUE, Byte.MAX_VALUE + 1);
    }

    public Object zeros(int length) {
        return random(length, 0, 0);
    }

    /** Ints that rise from 0 by random steps of at most {@code maxStep}, but not past {@code limit}. */
    public Object ascending(int length, int maxStep, int limit) {
        return new RandomArray(length, 0, maxStep + 1, limit);
    }

    public Problem grid(int... global) {
        dimensions = global.length;
        this.global = inThreeDimensions(global);
        return set("global", Arrays.toString(global));
    }

    /** Fixes the group's shape, and rounds the grid up to whole groups. */
    public Problem group(int... local) {
        this.local = inThreeDimensions(local);
        return set("local", Arrays.toString(local));
    }

    /** A number or an array for each parameter; a length for a local array. */
    public Problem arguments(Object... values) {
        arguments = List.of(values);
        return set("arguments", arguments);
    }

    /** The least traffic to memory, where that is what limits the kernel. */
    public Problem moves(double bytes) {
        return set("bytesMoved", bytes);
    }

    /** The kernel's work is a product of an m by k and a k by n matrix, which cuBLAS can do. */
    public Problem multiplies(int m, int n, int k) {
        return set("product", List.of(m, n, k));
    }

    /** Lets floats differ from the peer's. Without a tolerance, all bits must match. */
    public Problem absoluteTolerance(double error) {
        return set("absoluteTolerance", error);
    }

    /** The same, as a share of an array's largest magnitude. */
    public Problem relativeTolerance(double share) {
        return set("relativeTolerance", share);
    }

    /** The kernel ignores surplus work-items itself, so its peer needs no further test. */
    public Problem testsItsIds() {
        testsItsIds = true;
        return this;
    }

    /** Rounding decides its integer results, so they cannot be compared under fast math. */
    public Problem needsExactMath() {
        return set("needsExactMath", true);
    }

    public List<Object> arguments() {
        return arguments;
    }

    /** In three dimensions, and in whole groups. */
    public int[] globalSize() {
        return IntStream.range(0, 3).map(d -> global[d] + (local == null ? 0 : Math.floorMod(-global[d], local[d])))
                .toArray();
    }

    /** Null if the runtime chooses it. */
    public int[] groupSize() {
        return local;
    }

    /** For an array of floats with this largest magnitude. */
    public double tolerance(double largest) {
        return (Double) fields.getOrDefault("absoluteTolerance", 0.0)
                + (Double) fields.getOrDefault("relativeTolerance", 0.0) * largest;
    }

    private static int[] inThreeDimensions(int[] sizes) {
        return IntStream.range(0, 3).map(d -> d < sizes.length ? sizes[d] : 1).toArray();
    }

    /** How many of the grid's sizes the peer takes after the kernel's parameters. */
    int peerSizes() {
        return testsItsIds ? 0 : dimensions;
    }

    String toJson() {
        set("size", '"' + String.join("x", sizes) + '"');
        set("peerSizes", peerSizes());
        return json(fields);
    }

    static String json(Map<String, ?> members) {
        return members.entrySet().stream()
                .map(member -> '"' + member.getKey() + "\": " + member.getValue())
                .sorted()
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private Problem set(String name, Object value) {
        fields.put(name, value);
        return this;
    }
}
