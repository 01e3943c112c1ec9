package random;

import java.util.Locale;

/** Java's primitive types. Each prints as its keyword. */
enum Type {
    BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE;

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Whether arithmetic on it is done in {@code int}. */
    boolean isNarrow() {
        return this == BYTE || this == SHORT || this == CHAR;
    }

    /** The type that arithmetic on it is done in. */
    Type promoted() {
        return isNarrow() || this == BOOLEAN ? INT : this;
    }

    /** The class that has its static methods. */
    String box() {
        return this == INT ? "Integer" : name().charAt(0) + toString().substring(1);
    }

    /** The source of the nearest value that the type has. */
    String literal(Number value) {
        return switch (this) {
            case BOOLEAN -> String.valueOf(value.longValue() % 2 != 0);
            case BYTE, SHORT, CHAR -> "((" + this + ") " + value.intValue() + ")";
            case INT -> enclosed(value.intValue(), "");
            case LONG -> enclosed(value.longValue(), "L");
            case FLOAT -> real(value.floatValue(), "f");
            case DOUBLE -> real(value.doubleValue(), "");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private String real(Number value, String suffix) {
        double number = value.doubleValue();
        return Double.isFinite(number) ? enclosed(value, suffix)
                : box() + (number > 0 ? ".POSITIVE_INFINITY" : number < 0 ? ".NEGATIVE_INFINITY" : ".NaN");
    }

    private static String enclosed(Number value, String suffix) {
        return value.toString().startsWith("-") ? "(" + value + suffix + ")" : value + suffix;
    }
}
