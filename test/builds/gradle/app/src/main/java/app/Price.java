package app;

final class Price {
    private Price() {}

    static int of(int x) {
        return maths.Rates.apply(x) + Offset.value();
    }
}
