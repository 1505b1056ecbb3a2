package io.rookery.runtime.model.failure;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One attempt at one model has failed. The message may be the provider's, with whatever that quotes. */
public final class AttemptFailure extends RuntimeException {
    private final FailureCode code;
    private final boolean mayPass;
    private final boolean refusal;
    private final @Nullable Duration retryAfter;
    private boolean turnedAway;

    AttemptFailure(FailureCode code, String message, boolean mayPass, @Nullable Duration retryAfter) {
        this(code, message, mayPass, false, retryAfter);
    }

    private AttemptFailure(
            FailureCode code, String message, boolean mayPass, boolean refusal, @Nullable Duration retryAfter) {
        super(message, null, false, false);
        this.code = code;
        this.mayPass = mayPass;
        this.refusal = refusal;
        this.retryAfter = retryAfter;
    }

    /** The same request may well succeed in a moment. */
    public static AttemptFailure passing(FailureCode code, String message) {
        return new AttemptFailure(code, message, true, null);
    }

    public static AttemptFailure lasting(FailureCode code, String message) {
        return new AttemptFailure(code, message, false, null);
    }

    /** A budget has no room for it, and will have none before {@code renewedIn} has passed; if that is null, never. */
    public static AttemptFailure overBudget(String message, @Nullable Duration renewedIn) {
        return new AttemptFailure(FailureCode.BUDGET_EXCEEDED, message, false, renewedIn);
    }

    /** Notes that the request never went out, or was answered with an error status, and so has cost nothing. */
    public AttemptFailure turnedAway() {
        turnedAway = true;
        return this;
    }

    /** The same failure in other words. */
    public AttemptFailure saying(String message) {
        AttemptFailure reworded = new AttemptFailure(code, message, mayPass, refusal, retryAfter);
        reworded.turnedAway = turnedAway;
        return reworded;
    }

    public boolean wasTurnedAway() {
        return turnedAway;
    }

    /** The server finds fault with what the request says. */
    static AttemptFailure refusal(String message) {
        return new AttemptFailure(FailureCode.MODEL_ERROR, message, false, true, null);
    }

    public boolean isRefusal() {
        return refusal;
    }

    public FailureCode code() {
        return code;
    }

    public boolean mayPass() {
        return mayPass;
    }

    public @Nullable Duration retryAfter() {
        return retryAfter;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
