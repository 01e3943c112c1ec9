package generator;

import static java.util.Map.entry;

import java.util.Map;
import java.util.function.Consumer;

/** The launches of the kernels that are conformance cases, in test/conformance/cases/workloads. */
final class Workloads {
    static final Map<String, Consumer<Problem>> ALL = Map.ofEntries(
            entry("BlackScholes", Workloads::blackScholes),
            entry("Brighten", Workloads::brighten),
            entry("ByteHistogram", Workloads::byteHistogram),
            entry("ConvolveBytes", Workloads::convolveBytes),
            entry("CsrSpmv", Workloads::csrSpmv),
            entry("DotProductReduce", Workloads::dotProductReduce),
            entry("HeatStencil", Workloads::heatStencil),
            entry("MatMulNaive", Workloads::matMulNaive),
            entry("MatMulTiled", Workloads::matMulTiled),
            entry("NBodyStep", Workloads::nBodyStep),
            entry("PerlinOctaves", Workloads::perlinOctaves),
            entry("Saxpy", Workloads::saxpy),
            entry("Sha256", Workloads::sha256),
            entry("Transform", Workloads::transform));

    private Workloads() {}

    private static void blackScholes(Problem p) {
        int n = p.size(1 << 24, 1 << 19, 1 << 10);
        p.grid(n).testsItsIds().absoluteTolerance(2e-4);
        p.arguments(n, 0.03, p.random(n, 60, 140), p.random(n, 60, 140), p.random(n, 0.25, 5),
                p.random(n, 0.15, 0.6), p.random(n), p.random(n));
    }

    private static void brighten(Problem p) {
        int n = p.size(1 << 28, 1 << 27, 1 << 14);
        p.grid(n).moves(2.0 * n).arguments(384, p.randomBytes(n), p.randomBytes(n));
    }

    private static void byteHistogram(Problem p) {
        int n = p.size(1 << 28, 1 << 21, 1 << 14);
        p.grid(n).moves(n).arguments(p.randomBytes(n), p.random(256, 0, 1000));
    }

    private static void convolveBytes(Problem p) {
        int n = p.size(8192, 1024, 64);
        p.grid(n, n).testsItsIds();
        p.arguments(n, n, 2, p.random(25, -1, 6), 40, p.randomBytes(n * n), p.randomBytes(n * n));
    }

    /** Rows have up to 32 entries, in random columns. */
    private static void csrSpmv(Problem p) {
        int n = p.size(1 << 21, 1 << 19, 1 << 8);
        int room = 17 * n;
        p.grid(n).testsItsIds();
        p.arguments(n, p.ascending(n + 1, 32, room), p.random(room, 0, n), p.random(room), p.random(n), p.random(n));
    }

    /** A work-item sums 256 products. */
    private static void dotProductReduce(Problem p) {
        int n = p.size(1 << 26, 1 << 22, 1 << 16);
        int items = (n + 255) / 256;
        int edge = p.groupEdge(64, 128, 256, 512, 1024);
        p.grid(items).group(edge).testsItsIds().moves(8.0 * n);
        p.arguments(n, p.random(n, -100, 100), p.random(n), p.random(items), edge);
    }

    private static void heatStencil(Problem p) {
        int n = p.size(8192, 4096, 128);
        p.grid(n, n).testsItsIds().moves(8.0 * n * n);
        p.arguments(n, n, 0.2, p.random(n * n, 0, 100), p.random(n * n));
    }

    private static void matMulNaive(Problem p) {
        int n = p.size(4096, 512, 64);
        p.grid(n, n).testsItsIds().multiplies(n, n, n);
        p.arguments(n, n, n, p.random(n * n), p.random(n * n), p.random(n * n));
    }

    private static void matMulTiled(Problem p) {
        int n = p.size(2048, 256, 64);
        int edge = p.groupEdge(8, 16, 32);
        p.grid(n, n).group(edge, edge).testsItsIds().multiplies(n, n, n);
        p.arguments(n, n, n, p.random(n * n), p.random(n * n), p.random(n * n), edge * edge, edge * edge);
    }

    private static void nBodyStep(Problem p) {
        int n = p.size(1 << 16, 1 << 11, 1 << 7);
        p.grid(n).testsItsIds();
        p.arguments(n, 0.015625, p.random(n, 0.5, 2), p.random(3 * n, -10, 10), p.random(3 * n), p.random(3 * n));
    }

    private static void perlinOctaves(Problem p) {
        int n = p.size(256, 48, 8);
        p.grid(n, n, n).testsItsIds();
        p.arguments(-4, -29999003, n, n, n, 0.0437, 6, p.random(6, 0.5, 2), p.random(18, 0, 256), p.random(n * n * n));
    }

    private static void saxpy(Problem p) {
        int n = p.size(1 << 26, 1 << 25, 1 << 14);
        p.grid(n).moves(12.0 * n).arguments(2.5, p.random(n), p.random(n));
    }

    private static void sha256(Problem p) {
        int n = p.size(1 << 22, 1 << 15, 1 << 7);
        int length = 61;
        p.grid(n).testsItsIds();
        p.arguments(n, length, p.randomBytes(n * length), p.random(8 * n, 0, Integer.MAX_VALUE));
    }

    private static void transform(Problem p) {
        int n = p.size(1 << 26, 1 << 23, 1 << 14);
        p.grid(n).moves(8.0 * n).absoluteTolerance(1e-6).arguments(p.random(n, -10, 10), p.random(n));
    }
}
