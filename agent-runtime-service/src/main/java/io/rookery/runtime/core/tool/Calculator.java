package io.rookery.runtime.core.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.runtime.core.frame.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;

final class Calculator implements BuiltInTool {
    private static final ObjectNode PARAMETERS =
            Parameters.required("expression", "For example (2 + 3) * 4.5 or sqrt(2)");
    private static final int MAX_LENGTH = 1000;
    private static final int MAX_PLAIN_ZEROS = 40;
    /** Fewer digits than are carried, so that 1 / 3 * 3 reads as 1. */
    private static final MathContext SHOWN = new MathContext(30);

    @Override
    public String description() {
        return "Works out an arithmetic expression. It knows + - * / ^, % for the remainder, 5% of 80, parentheses, pi, e, and the functions "
                + Arithmetic.functionNames() + ".";
    }

    @Override
    public ObjectNode parameters() {
        return PARAMETERS;
    }

    @Override
    public Outcome call(ObjectNode arguments, Instant now) {
        String expression = arguments.path("expression").asText();
        if (expression.length() > MAX_LENGTH) {
            return new Outcome.Failure("tool_failed", "The expression is longer than " + MAX_LENGTH + " characters.");
        }
        try {
            BigDecimal value = Arithmetic.evaluate(expression).round(SHOWN).stripTrailingZeros();
            return new Outcome.Result(
                    Math.abs(value.scale()) > MAX_PLAIN_ZEROS ? value.toString() : value.toPlainString());
        } catch (ArithmeticException e) {
            return new Outcome.Failure("tool_failed", "The expression cannot be worked out: " + e.getMessage() + ".");
        }
    }
}
