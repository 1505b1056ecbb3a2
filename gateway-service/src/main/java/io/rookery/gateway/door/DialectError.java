package io.rookery.gateway.door;

import io.rookery.contracts.http.Problem;
import io.rookery.kit.http.Problems;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** An error of the chat routes. Only a refused credential has a {@code code}. */
public record DialectError(String error, @Nullable String code) {
    public static Response respond(Throwable failure) {
        Problem problem = Problems.of(failure);
        return JsonAnswers.of(problem.status(), of(problem)).build();
    }

    static DialectError of(Problem problem) {
        return new DialectError(
                problem.detail(),
                switch (problem.code()) {
                    case "unauthenticated" -> "AUTH_REQUIRED";
                    case "invalid_key", "invalid_token", "session_ended", "sign_in_failed" -> "INVALID_TOKEN";
                    default -> null;
                });
    }
}
