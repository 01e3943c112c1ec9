package host;

import java.util.Random;
import java.util.function.Supplier;

/** Writes a random kernel that reads, changes, moves and replaces objects, and reads static state. */
final class RandomState {
    static final String PARAMETERS = "(Body[] a, Body[] b, Body v, int[] picks, int[] out)";
    /** {@code world} makes the arguments and the static state of a seed, with a list of all their objects last. */
    static final String MEMBERS = """
            @GPUStruct static final class Inner { int x; Inner(int x) { this.x = x; } }
            record Label(int id) { Label { id += 100; } }
            @GPUStruct static final class Body {
                int n; Inner left; Inner right; Label label; @GPUArrayLength(2) int[] w;
                Body(int n) { this.n = n; left = new Inner(n + 1); right = new Inner(n + 2); w = new int[] {n, -n}; }
            }
            static final Body[] TABLE = new Body[5];
            static final Inner ONE = new Inner(0);
            static final int[][] ROWS = {{1}, {2}, {3}, {4}, {5}};
            public static Object[] world(long seed) {
                Random random = new Random(seed * 0x9E3779B97F4A7C15L);
                int odds = random.nextBoolean() ? 1000 : 12;
                List<Object> all = new ArrayList<>();
                List<Body> bodies = new ArrayList<>();
                Supplier<Body> body = () -> {
                    if (random.nextInt(odds) == 0) {
                        return bodies.isEmpty() || random.nextBoolean() ? null : bodies.get(random.nextInt(bodies.size()));
                    }
                    Body made = new Body(random.nextInt(1000));
                    made.label = new Label(made.n);
                    if (random.nextInt(odds) == 0) {
                        made.left = random.nextBoolean() ? null : made.right;
                    }
                    bodies.add(made);
                    all.addAll(Arrays.asList(made, made.left, made.right, made.w));
                    return made;
                };
                Body[] a = Stream.generate(body).limit(5).toArray(Body[]::new);
                Body[] b = random.nextInt(4) == 0 ? a : Stream.generate(body).limit(5).toArray(Body[]::new);
                Arrays.setAll(TABLE, i -> body.get());
                Arrays.setAll(ROWS, i -> random.ints(1 + random.nextInt(3), 0, 99).toArray());
                ONE.x = random.nextInt(1000);
                Body v = Objects.requireNonNullElse(body.get(), new Body(5));
                all.add(ONE);
                all.add(TABLE);
                return new Object[] {a, b, v, random.ints(8, 0, 5).toArray(), new int[1], all.toArray()};
            }
            """;

    private final Random random;

    RandomState(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** One line, so that a refusal's line tells the kernel. */
    String body() {
        return "Body p = %s; Body q = %s; Inner s = new Inner(1); %s out[0] += p == null ? 0 : p.n;"
                .formatted(element(), element(), statements(3 + random.nextInt(4), 1));
    }

    @SafeVarargs
    private String any(Supplier<String>... choices) {
        return choices[random.nextInt(choices.length)].get();
    }

    private String pick() {
        return "picks[" + random.nextInt(8) + "]";
    }

    private String number() {
        return String.valueOf(1 + random.nextInt(9));
    }

    private String element() {
        return (random.nextInt(3) == 0 ? "b[" : "a[") + pick() + "]";
    }

    private String held() {
        return any(() -> "p", () -> "q", this::element);
    }

    private String readable() {
        return any(this::held, this::held, this::held, () -> "v", () -> "TABLE[" + pick() + "]");
    }

    private String side(String body) {
        return body + (random.nextBoolean() ? ".left" : ".right");
    }

    private String bodyValue() {
        return any(this::readable, this::held, () -> "new Body(" + number() + ")", () -> "new Body(out[0])",
                () -> random.nextBoolean() ? "null" : held());
    }

    private String innerValue() {
        return any(() -> "s", () -> side(readable()), () -> "new Inner(" + number() + ")", () -> "new Inner(out[0])",
                () -> random.nextBoolean() ? "null" : "ONE");
    }

    private String statements(int count, int depth) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(depth > 0 && random.nextInt(5) == 0 ? nested() : any(this::change, this::move, this::read));
        }
        return text.toString();
    }

    private String nested() {
        return random.nextBoolean() ? "if (%s > 1) { %s} else { %s} ".formatted(pick(), statements(2, 0), statements(1, 0))
                : "for (int k = 0; k < %s; k++) { p = a[k]; %s} ".formatted(pick(), statements(2, 0));
    }

    private String change() {
        return any(() -> held() + ".n += " + number(), () -> side(held()) + ".x *= " + number(), () -> "s.x++",
                () -> held() + ".w[" + pick() + " & 1]--", () -> held() + ".label = new Label(out[0])") + "; ";
    }

    private String move() {
        return any(() -> element() + " = " + bodyValue(), () -> element() + " = " + bodyValue(),
                () -> (random.nextBoolean() ? "p = " : "q = ") + any(this::held, () -> "new Body(7)"),
                () -> side(held()) + " = " + innerValue(), () -> "s = " + side(held()),
                () -> held() + ".w = " + any(() -> "new int[] {3, out[0]}", () -> readable() + ".w")) + "; ";
    }

    private String read() {
        return "out[0] = 31 * out[0] + (" + any(() -> readable() + ".n", () -> side(readable()) + ".x",
                () -> "s == null ? 0 : s.x", () -> readable() + " == null ? 1 : 2", () -> "ONE.x",
                () -> side(readable()) + " == null ? 3 : 4", () -> readable() + ".w[" + pick() + " & 1]",
                () -> "ROWS[" + pick() + "][0] + ROWS[" + pick() + "].length") + "); ";
    }
}
