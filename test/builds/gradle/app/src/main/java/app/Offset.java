package app;

final class Offset {
    private Offset() {}

    static int value() {
        return 1;
    }
}
