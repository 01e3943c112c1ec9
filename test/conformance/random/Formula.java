package random;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Evaluates Java's {@code + - * /} over a launch's sizes, so that a kernel and its launches share one text. */
final class Formula {
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

    private final Deque<String> tokens;
    private final Map<String, Integer> sizes;

    private Formula(String text, Map<String, Integer> sizes) {
        tokens = new ArrayDeque<>(TOKEN.matcher(text).results().map(MatchResult::group).toList());
        this.sizes = sizes;
    }

    static long valueOf(String text, Map<String, Integer> sizes) {
        return new Formula(text, sizes).sum();
    }

    private long sum() {
        long value = product();
        while (isNext("+") || isNext("-")) {
            value += tokens.pop().equals("+") ? product() : -product();
        }
        return value;
    }

    private long product() {
        long value = operand();
        while (isNext("*") || isNext("/")) {
            value = tokens.pop().equals("*") ? value * operand() : value / operand();
        }
        return value;
    }

    private long operand() {
        String token = tokens.pop();
        if (token.equals("(")) {
            long value = sum();
            tokens.pop();
            return value;
        }
        return token.equals("-") ? -operand() : sizes.containsKey(token) ? sizes.get(token) : Long.parseLong(token);
    }

    private boolean isNext(String token) {
        return token.equals(tokens.peek());
    }
}
