import jtg.api.GPU;
import jtg.api.annotations.GPUGlobal;
import oracle.Launch;

/** Objects vanish, but references keep Java's meaning: aliasing, identity and null. */
public final class SmallObjects {
    private SmallObjects() {}

    static class Counter {
        int count;

        Counter(int start) {
            count = start < 0 ? -start : start;
        }

        void add(int amount) {
            count = count * 3 + amount;
        }
    }

    static final class Doubler extends Counter {
        byte calls;

        Doubler(int start) {
            super(start + 1);
        }

        @Override
        void add(int amount) {
            super.add(2 * amount);
            calls += 100;
        }
    }

    record Point(int x, float y) {
        static final Point ORIGIN = new Point(0, 0);

        Point {
            x = Math.min(x, 1000);
        }

        Point moved(int by) {
            return new Point(x + by, y - by);
        }
    }

    record Segment(Point from, Point to) {}

    record Token(int value) {
        static final Token NONE = new Token(0);
    }

    record Link(int value, Link next) {}

    private static final Link PRIMES = new Link(2, new Link(3, new Link(5, new Link(7, null))));

    @Launch(global = 64, args = "in = random 64 -40 40; out = zeros 384")
    @jtg.api.annotations.GPU
    public static void aliasing(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        Counter a = new Counter(v);
        Counter b = (v & 1) == 0 ? a : (v & 2) == 0 ? new Counter(7) : new Doubler(v);
        b.add(5);
        a.add(1);
        out[6 * i] = a.count * 1000 + b.count;
        out[6 * i + 1] = (a == b ? 1 : 0) + (b instanceof Doubler doubler ? doubler.calls : 10);

        Counter previous = a;
        Counter current = b;
        for (int k = 0; k < (v & 7); k++) {
            previous.add(k);
            if ((v >> k & 1) != 0) {
                previous = current;
                current = new Counter(k);
            } else {
                Counter other = previous;
                previous = current;
                current = other;
            }
            current.add(a.count & 3);
        }
        out[6 * i + 2] = previous.count * 31 + current.count;
        out[6 * i + 3] = a.count * 31 + b.count;

        Counter[] bins = new Counter[3];
        for (int k = 0; k < bins.length; k++) {
            bins[k] = new Counter(k);
        }
        bins[v & 1] = bins[2];
        for (int k = 0; k < 5; k++) {
            bins[Math.floorMod(v + k * k, 3)].add(k);
        }
        out[6 * i + 4] = bins[0].count * 961 + bins[1].count * 31 + bins[2].count;
        out[6 * i + 5] = (previous == a ? 1 : 0) + (current == b ? 2 : 0) + (bins[0] == bins[2] ? 4 : 0);
    }

    @Launch(global = 64, args = "in = random 64 -40 40; out = zeros 384")
    @jtg.api.annotations.GPU
    public static void records(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        Segment longest = null;
        Point at = Point.ORIGIN;
        Point[] recent = new Point[3];
        for (int k = 0; k < (v & 7); k++) {
            Point next = at.moved(v * k % 5);
            if (longest == null || next.x() - at.x() > longest.to().x() - longest.from().x()) {
                longest = new Segment(at, next);
            }
            recent[k % 3] = at;
            at = next;
        }
        out[6 * i] = longest == null ? -1 : longest.from().x() * 100 + (int) longest.to().y();
        for (Point point : recent) {
            out[6 * i + 1] = out[6 * i + 1] * 50 + (point != null ? point.x() : 9);
        }
        out[6 * i + 2] = (at.equals(Point.ORIGIN) ? 1 : 0) + (new Segment(at, null).equals(longest) ? 2 : 0)
                + (new Segment(Point.ORIGIN, at).equals(longest) ? 4 : 0)
                + (new Point(1, v * 0f).equals(new Point(1, 0)) ? 8 : 0);

        Token token = v > 10 ? Token.NONE : new Token(v & 1);
        out[6 * i + 3] = token == Token.NONE ? 5 : token.value();

        for (Link link = PRIMES; link != null && link.value() < v; link = link.next()) {
            out[6 * i + 4] += link.value();
        }
        Object boxed = v > 0 ? (Object) Integer.valueOf(v) : (Object) Float.valueOf(v / 4f);
        out[6 * i + 5] = ((Number) boxed).intValue() + (boxed.equals(3) ? 100 : 0);
    }

    @Launch(global = 64, args = "in = random 64 0 9999; out = zeros 64")
    @jtg.api.annotations.GPU
    public static void sharedAcrossIterations(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        Counter current = new Counter(i);
        Counter previous = current;
        Counter best = current;
        for (int bits = in[i]; bits != 0; bits >>= 1) {
            previous = current;
            if ((bits & 1) != 0) {
                current = new Counter(bits);
            }
            if (current.count % 3 == 0) {
                best = current;
            }
            previous.add(1);
        }
        out[i] = (current.count * 31 + previous.count) * 31 + best.count;
    }

    @Launch(global = 8, args = "in = [1, 2, 3, 4, 5, 6, 7, 8]; out = zeros 8")
    @Launch(global = 8, faults = true, args = "in = [1, 2, 3, 0, 5, 6, 7, 8]; out = zeros 8")
    @Launch(global = 8, faults = true, args = "in = [1, 2, 3, 4, 5, 99, 7, 8]; out = zeros 8")
    @Launch(global = 8, faults = true, args = "in = [1, -5, 3, 4, 5, 6, 7, 8]; out = zeros 8")
    @jtg.api.annotations.GPU
    public static void faults(@GPUGlobal int[] in, @GPUGlobal int[] out) {
        int i = GPU.get_global_id(0);
        int v = in[i];
        Counter counter = v == 0 ? null : v < 50 ? new Doubler(v) : new Counter(v);
        counter.add(1);
        Point[] points = {Point.ORIGIN, new Point(v, 1)};
        int x = points[v % 2].x();
        out[i] = ((Doubler) counter).calls + x;
    }
}
