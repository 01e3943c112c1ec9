package jtg.internal.device;

/** A sum of doubles, and the total of the rounding errors that it has made. */
public record CompensatedSum(double sum, double error) {
    /** The error of an infinite sum is not a number, and means nothing. */
    public double value() {
        return Double.isFinite(sum) ? sum + error : sum;
    }

    /** The rounding error of one addition is found exactly, by Knuth's two-sum. */
    CompensatedSum plus(CompensatedSum other) {
        double total = sum + other.sum;
        double part = total - sum;
        return new CompensatedSum(total, error + other.error + (sum - (total - part) + (other.sum - part)));
    }

    /** Adds them. */
    public record Adding() implements Monoid<CompensatedSum> {
        @Override
        public CompensatedSum none() {
            return new CompensatedSum(0, 0);
        }

        @Override
        public CompensatedSum combine(CompensatedSum left, CompensatedSum right) {
            return left.plus(right);
        }

        @Override
        public boolean rounds() {
            return true;
        }

        @Override
        public int words() {
            return 2;
        }

        @Override
        public CompensatedSum load(Column<Long> words) {
            return new CompensatedSum(Double.longBitsToDouble(words.at(0)), Double.longBitsToDouble(words.at(1)));
        }

        @Override
        public void store(Column<Long> words, CompensatedSum value) {
            words.set(0, Double.doubleToRawLongBits(value.sum));
            words.set(1, Double.doubleToRawLongBits(value.error));
        }
    }
}
