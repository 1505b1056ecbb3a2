package io.rookery.runtime.core.tool;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Evaluates an expression in decimal, by recursive descent. Every value is held to 34 digits and to a bounded
 * magnitude, so that no expression is expensive: it runs on an event loop.
 */
final class Arithmetic {
    private static final MathContext PRECISION = MathContext.DECIMAL128;
    private static final int MAX_MAGNITUDE = 1000;
    private static final int MAX_NESTING = 100;
    private static final BigDecimal MAX_EXACT_EXPONENT = BigDecimal.valueOf(10_000);
    private static final Pattern TOKEN =
            Pattern.compile("(?:\\d+\\.?\\d*|\\.\\d+)(?:e[+-]?\\d{1,4})?|[a-z]+\\d*|\\*\\*|\\S");
    private static final Map<String, BigDecimal> CONSTANTS =
            Map.of("pi", BigDecimal.valueOf(Math.PI), "e", BigDecimal.valueOf(Math.E));
    private static final Map<String, UnaryOperator<BigDecimal>> FUNCTIONS = Map.ofEntries(
            Map.entry("abs", BigDecimal::abs),
            Map.entry("sqrt", value -> value.sqrt(PRECISION)),
            Map.entry("round", value -> value.setScale(0, RoundingMode.HALF_UP)),
            Map.entry("floor", value -> value.setScale(0, RoundingMode.FLOOR)),
            Map.entry("ceil", value -> value.setScale(0, RoundingMode.CEILING)),
            Map.entry("exp", approximately(StrictMath::exp)),
            Map.entry("ln", approximately(StrictMath::log)),
            Map.entry("log10", approximately(StrictMath::log10)),
            Map.entry("sin", approximately(StrictMath::sin)),
            Map.entry("cos", approximately(StrictMath::cos)),
            Map.entry("tan", approximately(StrictMath::tan)));

    private final Deque<String> tokens = new ArrayDeque<>();
    private int nesting;

    private Arithmetic(String expression) {
        TOKEN.matcher(expression.toLowerCase(Locale.ROOT)).results().forEach(token -> tokens.add(token.group()));
    }

    /** Throws an {@link ArithmeticException} whose message says what is wrong. */
    static BigDecimal evaluate(String expression) {
        Arithmetic parser = new Arithmetic(expression);
        BigDecimal value = parser.sum();
        if (!parser.tokens.isEmpty()) {
            throw unexpected(parser.tokens.getFirst());
        }
        return value;
    }

    static String functionNames() {
        return FUNCTIONS.keySet().stream().sorted().collect(Collectors.joining(", "));
    }

    private BigDecimal sum() {
        BigDecimal value = product();
        while (true) {
            if (take("+")) {
                value = bounded(value.add(product(), PRECISION));
            } else if (take("-")) {
                value = bounded(value.subtract(product(), PRECISION));
            } else {
                return value;
            }
        }
    }

    private BigDecimal product() {
        BigDecimal value = signed();
        while (true) {
            if (take("*") || take("×")) {
                value = bounded(value.multiply(signed(), PRECISION));
            } else if (take("/") || take("÷")) {
                value = bounded(value.divide(divisor(), PRECISION));
            } else if (take("%")) {
                // Or 80 * 15% + 3 would quietly be a remainder.
                if (tokens.isEmpty() || tokens.getFirst().matches("[-+*/)]")) {
                    throw new ArithmeticException(
                            "% between numbers is the remainder, and a percentage is written as 15% of 80");
                }
                value = bounded(value.remainder(divisor(), PRECISION));
            } else {
                return value;
            }
        }
    }

    private BigDecimal divisor() {
        BigDecimal value = signed();
        if (value.signum() == 0) {
            throw new ArithmeticException("it divides by zero");
        }
        return value;
    }

    private BigDecimal signed() {
        if (++nesting > MAX_NESTING) {
            throw new ArithmeticException("it is nested more than " + MAX_NESTING + " deep");
        }
        BigDecimal value = take("-") ? signed().negate() : take("+") ? signed() : power();
        nesting--;
        return value;
    }

    private BigDecimal power() {
        BigDecimal base = operand();
        if (takePercentOf()) {
            return bounded(base.movePointLeft(2).multiply(signed(), PRECISION));
        }
        if (!take("^") && !take("**")) {
            return base;
        }
        BigDecimal exponent = signed();
        boolean whole =
                exponent.stripTrailingZeros().scale() <= 0 && exponent.abs().compareTo(MAX_EXACT_EXPONENT) <= 0;
        return bounded(
                whole
                        ? base.pow(exponent.intValue(), PRECISION)
                        : finite(StrictMath.pow(base.doubleValue(), exponent.doubleValue())));
    }

    /** Models pass on "17.5% of 2400" as the user wrote it. Any other % is the remainder. */
    private boolean takePercentOf() {
        return tokens.stream().limit(2).toList().equals(List.of("%", "of")) && take("%") && take("of");
    }

    private BigDecimal operand() {
        String token = tokens.pollFirst();
        if (token == null) {
            throw new ArithmeticException("it ends where a number should be");
        }
        if (token.equals("(")) {
            return enclosed();
        }
        UnaryOperator<BigDecimal> function = FUNCTIONS.get(token);
        if (function != null && take("(")) {
            return bounded(function.apply(enclosed()));
        }
        try {
            BigDecimal constant = CONSTANTS.get(token);
            return constant != null ? constant : bounded(new BigDecimal(token, PRECISION));
        } catch (NumberFormatException e) {
            throw unexpected(token);
        }
    }

    private BigDecimal enclosed() {
        BigDecimal value = sum();
        if (!take(")")) {
            throw tokens.isEmpty()
                    ? new ArithmeticException("a parenthesis is not closed")
                    : unexpected(tokens.getFirst());
        }
        return value;
    }

    private boolean take(String token) {
        return token.equals(tokens.peekFirst()) && tokens.pollFirst() != null;
    }

    private static BigDecimal bounded(BigDecimal value) {
        if (value.signum() == 0) {
            return BigDecimal.ZERO;
        }
        if (Math.abs(value.precision() - value.scale()) > MAX_MAGNITUDE) {
            throw new ArithmeticException("a value is beyond 1e" + MAX_MAGNITUDE + " or 1e-" + MAX_MAGNITUDE);
        }
        return value;
    }

    private static UnaryOperator<BigDecimal> approximately(DoubleUnaryOperator function) {
        return value -> finite(function.applyAsDouble(value.doubleValue()));
    }

    private static BigDecimal finite(double value) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException("a value is undefined or too large");
        }
        return BigDecimal.valueOf(value);
    }

    private static ArithmeticException unexpected(String token) {
        return new ArithmeticException("\"" + token + "\" does not belong where it is");
    }
}
