package jtg.model.java.lang;

import jtg.api.GPU;
import jtg.lib.Numerics;

/** Every method of {@link java.lang.Math} but {@code random}. */
public class Math {
    Math() {}

    public static double sin(double x) {
        return GPU.sin(x);
    }

    public static double cos(double x) {
        return GPU.cos(x);
    }

    public static double tan(double x) {
        return GPU.tan(x);
    }

    public static double asin(double x) {
        return GPU.asin(x);
    }

    public static double acos(double x) {
        return GPU.acos(x);
    }

    public static double atan(double x) {
        return GPU.atan(x);
    }

    public static double sinh(double x) {
        return GPU.sinh(x);
    }

    public static double cosh(double x) {
        return GPU.cosh(x);
    }

    public static double tanh(double x) {
        return GPU.tanh(x);
    }

    public static double exp(double x) {
        return GPU.exp(x);
    }

    public static double expm1(double x) {
        return GPU.expm1(x);
    }

    public static double log(double x) {
        return GPU.log(x);
    }

    public static double log10(double x) {
        return GPU.log10(x);
    }

    public static double log1p(double x) {
        return GPU.log1p(x);
    }

    public static double cbrt(double x) {
        return GPU.cbrt(x);
    }

    public static double sqrt(double x) {
        return GPU.sqrt(x);
    }

    public static double floor(double x) {
        return GPU.floor(x);
    }

    public static double ceil(double x) {
        return GPU.ceil(x);
    }

    public static double rint(double x) {
        return GPU.rint(x);
    }

    public static double atan2(double x, double y) {
        return GPU.atan2(x, y);
    }

    public static double hypot(double x, double y) {
        return GPU.hypot(x, y);
    }

    public static double pow(double x, double y) {
        return GPU.pow(x, y);
    }

    public static double IEEEremainder(double x, double y) {
        return GPU.remainder(x, y);
    }

    public static double toDegrees(double x) {
        return GPU.degrees(x);
    }

    public static double toRadians(double x) {
        return GPU.radians(x);
    }

    public static int abs(int x) {
        return GPU.abs(x);
    }

    public static int min(int x, int y) {
        return GPU.min(x, y);
    }

    public static int max(int x, int y) {
        return GPU.max(x, y);
    }

    public static long abs(long x) {
        return GPU.abs(x);
    }

    public static long min(long x, long y) {
        return GPU.min(x, y);
    }

    public static long max(long x, long y) {
        return GPU.max(x, y);
    }

    public static float abs(float x) {
        return GPU.abs(x);
    }

    public static float min(float x, float y) {
        return GPU.min(x, y);
    }

    public static float max(float x, float y) {
        return GPU.max(x, y);
    }

    public static double abs(double x) {
        return GPU.abs(x);
    }

    public static double min(double x, double y) {
        return GPU.min(x, y);
    }

    public static double max(double x, double y) {
        return GPU.max(x, y);
    }

    public static float fma(float x, float y, float z) {
        return GPU.fma(x, y, z);
    }

    public static float copySign(float x, float sign) {
        return GPU.copysign(x, sign);
    }

    public static float signum(float x) {
        return x > 0 ? 1 : x < 0 ? -1 : x;
    }

    public static int round(float x) {
        float whole = GPU.floor(x);
        return (int) whole + (x - whole >= 0.5f ? 1 : 0);
    }

    public static float clamp(float x, float low, float high) {
        if (low != low || high != high || Float.compare(low, high) > 0) {
            throw new IllegalArgumentException("the bounds of clamp are out of order");
        }
        return min(max(x, low), high);
    }

    public static int getExponent(float x) {
        return ((GPU.as_int(x) >> 23) & 0xff) - 127;
    }

    public static float nextUp(float x) {
        if (!(x < java.lang.Float.POSITIVE_INFINITY)) {
            return x;
        }
        int bits = GPU.as_int(x);
        return GPU.as_float(bits << 1 == 0 ? 1 : bits < 0 ? bits - 1 : bits + 1);
    }

    public static float nextDown(float x) {
        return -nextUp(-x);
    }

    public static float nextAfter(float x, double towards) {
        return x < towards ? nextUp(x) : x > towards ? nextDown(x) : x == towards ? (float) towards : java.lang.Float.NaN;
    }

    public static float ulp(float x) {
        return Float.isFinite(x) ? scalb(1f, max(getExponent(x), -126) - 23) : abs(x);
    }

    public static float scalb(float x, int n) {
        // Large steps come last: a product that was rounded before one of them ends as zero anyway.
        int total = GPU.clamp(n, -300, 300);
        int step = total < 0 ? -100 : 100;
        int last = abs(total) > 100 ? step : 0;
        int middle = abs(total) > 200 ? step : 0;
        return x * floatPower(total - middle - last) * floatPower(middle) * floatPower(last);
    }

    private static float floatPower(int exponent) {
        return GPU.as_float(exponent + 127 << 23);
    }

    public static double fma(double x, double y, double z) {
        return GPU.fma(x, y, z);
    }

    public static double copySign(double x, double sign) {
        return GPU.copysign(x, sign);
    }

    public static double signum(double x) {
        return x > 0 ? 1 : x < 0 ? -1 : x;
    }

    public static long round(double x) {
        double whole = GPU.floor(x);
        return (long) whole + (x - whole >= 0.5f ? 1 : 0);
    }

    public static double clamp(double x, double low, double high) {
        if (low != low || high != high || Double.compare(low, high) > 0) {
            throw new IllegalArgumentException("the bounds of clamp are out of order");
        }
        return min(max(x, low), high);
    }

    public static int getExponent(double x) {
        return ((int) (GPU.as_long(x) >> 52) & 0x7ff) - 1023;
    }

    public static double nextUp(double x) {
        if (!(x < java.lang.Double.POSITIVE_INFINITY)) {
            return x;
        }
        long bits = GPU.as_long(x);
        return GPU.as_double(bits << 1 == 0 ? 1 : bits < 0 ? bits - 1 : bits + 1);
    }

    public static double nextDown(double x) {
        return -nextUp(-x);
    }

    public static double nextAfter(double x, double towards) {
        return x < towards ? nextUp(x) : x > towards ? nextDown(x) : x == towards ? towards : java.lang.Double.NaN;
    }

    public static double ulp(double x) {
        return Double.isFinite(x) ? scalb(1.0, max(getExponent(x), -1022) - 52) : abs(x);
    }

    public static double scalb(double x, int n) {
        // Large steps come last: a product that was rounded before one of them ends as zero anyway.
        int total = GPU.clamp(n, -3000, 3000);
        int step = total < 0 ? -1000 : 1000;
        int last = abs(total) > 1000 ? step : 0;
        int middle = abs(total) > 2000 ? step : 0;
        return x * doublePower(total - middle - last) * doublePower(middle) * doublePower(last);
    }

    private static double doublePower(int exponent) {
        return GPU.as_double(exponent + 1023L << 52);
    }

    public static long clamp(long x, long low, long high) {
        if (low > high) {
            throw new IllegalArgumentException("the bounds of clamp are out of order");
        }
        return GPU.clamp(x, low, high);
    }

    public static int clamp(long x, int low, int high) {
        return (int) clamp(x, (long) low, (long) high);
    }

    public static int floorDiv(int x, int y) {
        return x / y - (opposes(x % y, y) ? 1 : 0);
    }

    public static int ceilDiv(int x, int y) {
        return x / y + (x % y != 0 & (x ^ y) >= 0 ? 1 : 0);
    }

    public static int floorMod(int x, int y) {
        int rest = x % y;
        return opposes(rest, y) ? rest + y : rest;
    }

    /** In this form, range analysis can decide it. */
    private static boolean opposes(int rest, int divisor) {
        return divisor > 0 ? rest < 0 : rest > 0;
    }

    public static int ceilMod(int x, int y) {
        int rest = x % y;
        return rest != 0 & (rest ^ y) >= 0 ? rest - y : rest;
    }

    public static int addExact(int x, int y) {
        return exact(x + y, x + y < x == y < 0);
    }

    public static int subtractExact(int x, int y) {
        return exact(x - y, x - y > x == y < 0);
    }

    public static int multiplyExact(int x, int y) {
        return exact(x * y, GPU.mul_hi(x, y) == x * y >> 31);
    }

    public static int divideExact(int x, int y) {
        return y == -1 ? negateExact(x) : x / y;
    }

    public static int floorDivExact(int x, int y) {
        return y == -1 ? negateExact(x) : floorDiv(x, y);
    }

    public static int ceilDivExact(int x, int y) {
        return y == -1 ? negateExact(x) : ceilDiv(x, y);
    }

    public static int incrementExact(int x) {
        return addExact(x, 1);
    }

    public static int decrementExact(int x) {
        return subtractExact(x, 1);
    }

    public static int negateExact(int x) {
        return subtractExact(0, x);
    }

    public static int absExact(int x) {
        return x < 0 ? negateExact(x) : x;
    }

    public static int unsignedMultiplyExact(int x, int y) {
        return exact(x * y, Integer.toUnsignedLong(x) * Integer.toUnsignedLong(y) >>> 32 == 0);
    }

    public static int powExact(int x, int n) {
        if (n < 0) {
            throw new ArithmeticException("negative exponent");
        }
        int power = 1;
        for (int bit = Integer.highestOneBit(n); bit != 0; bit >>= 1) {
            power = multiplyExact(multiplyExact(power, power), (n & bit) != 0 ? x : 1);
        }
        return power;
    }

    public static int unsignedPowExact(int x, int n) {
        if (n < 0) {
            throw new ArithmeticException("negative exponent");
        }
        int power = 1;
        for (int bit = Integer.highestOneBit(n); bit != 0; bit >>= 1) {
            power = unsignedMultiplyExact(unsignedMultiplyExact(power, power), (n & bit) != 0 ? x : 1);
        }
        return power;
    }

    private static int exact(int result, boolean fits) {
        if (!fits) {
            throw new ArithmeticException("int overflow");
        }
        return result;
    }

    public static long floorDiv(long x, long y) {
        return x / y - (x % y != 0 & (x ^ y) < 0 ? 1 : 0);
    }

    public static long ceilDiv(long x, long y) {
        return x / y + (x % y != 0 & (x ^ y) >= 0 ? 1 : 0);
    }

    public static long floorMod(long x, long y) {
        long rest = x % y;
        return rest != 0 & (rest ^ y) < 0 ? rest + y : rest;
    }

    public static long ceilMod(long x, long y) {
        long rest = x % y;
        return rest != 0 & (rest ^ y) >= 0 ? rest - y : rest;
    }

    public static long addExact(long x, long y) {
        return exact(x + y, x + y < x == y < 0);
    }

    public static long subtractExact(long x, long y) {
        return exact(x - y, x - y > x == y < 0);
    }

    public static long multiplyExact(long x, long y) {
        return exact(x * y, GPU.mul_hi(x, y) == x * y >> 63);
    }

    public static long divideExact(long x, long y) {
        return y == -1 ? negateExact(x) : x / y;
    }

    public static long floorDivExact(long x, long y) {
        return y == -1 ? negateExact(x) : floorDiv(x, y);
    }

    public static long ceilDivExact(long x, long y) {
        return y == -1 ? negateExact(x) : ceilDiv(x, y);
    }

    public static long incrementExact(long x) {
        return addExact(x, 1);
    }

    public static long decrementExact(long x) {
        return subtractExact(x, 1);
    }

    public static long negateExact(long x) {
        return subtractExact(0, x);
    }

    public static long absExact(long x) {
        return x < 0 ? negateExact(x) : x;
    }

    public static long unsignedMultiplyExact(long x, long y) {
        return exact(x * y, unsignedMultiplyHigh(x, y) == 0);
    }

    public static long powExact(long x, int n) {
        if (n < 0) {
            throw new ArithmeticException("negative exponent");
        }
        long power = 1;
        for (int bit = Integer.highestOneBit(n); bit != 0; bit >>= 1) {
            power = multiplyExact(multiplyExact(power, power), (n & bit) != 0 ? x : 1);
        }
        return power;
    }

    public static long unsignedPowExact(long x, int n) {
        if (n < 0) {
            throw new ArithmeticException("negative exponent");
        }
        long power = 1;
        for (int bit = Integer.highestOneBit(n); bit != 0; bit >>= 1) {
            power = unsignedMultiplyExact(unsignedMultiplyExact(power, power), (n & bit) != 0 ? x : 1);
        }
        return power;
    }

    private static long exact(long result, boolean fits) {
        if (!fits) {
            throw new ArithmeticException("long overflow");
        }
        return result;
    }

    public static long floorDiv(long x, int y) {
        return floorDiv(x, (long) y);
    }

    public static long ceilDiv(long x, int y) {
        return ceilDiv(x, (long) y);
    }

    public static int floorMod(long x, int y) {
        return (int) floorMod(x, (long) y);
    }

    public static int ceilMod(long x, int y) {
        return (int) ceilMod(x, (long) y);
    }

    public static long multiplyExact(long x, int y) {
        return multiplyExact(x, (long) y);
    }

    public static long unsignedMultiplyExact(long x, int y) {
        return unsignedMultiplyExact(x, Integer.toUnsignedLong(y));
    }

    public static int toIntExact(long x) {
        return exact((int) x, (int) x == x);
    }

    public static long multiplyFull(int x, int y) {
        return (long) x * y;
    }

    public static long multiplyHigh(long x, long y) {
        return GPU.mul_hi(x, y);
    }

    public static long unsignedMultiplyHigh(long x, long y) {
        return Numerics.multiplyHighUnsigned(x, y);
    }
}
