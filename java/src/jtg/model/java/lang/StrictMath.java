package jtg.model.java.lang;

/** The same as {@link Math}: transcendental functions meet a bound, and are not reproduced bit for bit. */
public final class StrictMath extends Math {
    private StrictMath() {}
}
