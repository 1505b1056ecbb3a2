package io.rookery.gateway.door;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rookery.contracts.http.Problem;
import org.jspecify.annotations.Nullable;

/** A problem in the shape of OpenAI's errors. Its {@code code} stays Rookery's. */
public record OpenAiError(Detail error) {

    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Detail(
            String message, String type, @Nullable String param, String code) {}

    public static OpenAiError of(Problem problem) {
        String type = switch (problem.status()) {
            case 401 -> "authentication_error";
            case 403 -> "permission_error";
            case 429 -> "rate_limit_error";
            default -> problem.status() < 500 ? "invalid_request_error" : "server_error";
        };
        return new OpenAiError(new Detail(problem.detail(), type, null, problem.code()));
    }
}
