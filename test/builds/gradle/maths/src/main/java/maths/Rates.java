package maths;

public final class Rates {
    private Rates() {}

    public static int apply(int x) {
        return x * 2;
    }
}
