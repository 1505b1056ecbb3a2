package io.rookery.contracts.http;

import java.util.function.Predicate;

/** A refusal that the caller is meant to see. It is an answer and not a defect, so it has no stack trace. */
public final class ProblemException extends RuntimeException {
    private final transient Problem problem;

    public ProblemException(Problem problem) {
        super(problem.detail(), null, false, false);
        this.problem = problem;
    }

    public ProblemException(int status, String code, String detail) {
        this(Problem.of(status, code, detail));
    }

    /** Also the answer for what belongs to somebody else, so that nobody learns that it exists. */
    public static ProblemException notFound(String what) {
        return new ProblemException(404, "not_found", "There is no such " + what + ".");
    }

    public static ProblemException invalid(String detail) {
        return new ProblemException(400, "invalid_request", detail);
    }

    public static ProblemException tooLarge(String detail) {
        return new ProblemException(413, "too_large", detail);
    }

    public static ProblemException unavailable(String detail) {
        return new ProblemException(503, "unavailable", detail);
    }

    /** Whether the failure is a verdict on the request, which trying again would not change. */
    public static boolean isRefusal(Throwable failure) {
        return failure instanceof ProblemException refusal && refusal.problem.status() < 500;
    }

    public static boolean isNotFound(Throwable failure) {
        return failure instanceof ProblemException refusal && refusal.problem.status() == 404;
    }

    public static Predicate<Throwable> hasCode(String code) {
        return failure -> failure instanceof ProblemException refusal
                && refusal.problem.code().equals(code);
    }

    public Problem problem() {
        return problem;
    }
}
