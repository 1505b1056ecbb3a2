package io.rookery.bridge.remote;

/** A request to a server that brought no answer. The message is a clause for the model, and names no address. */
public final class ServerFailure extends RuntimeException {
    private static final int MAX_QUOTED_LENGTH = 300;

    private final Kind kind;
    private final int status;

    public enum Kind {
        /** Never sent, or turned away: the tool did not run. */
        NOT_RUN,
        /** Turned away because the server has forgotten the session: the tool did not run. */
        SESSION_EXPIRED,
        /** Sent, with no word of what came of it: the tool may have run. */
        LOST
    }

    /** {@code status} is HTTP's, or 0 if there was none. */
    public ServerFailure(Kind kind, int status, String reason) {
        super(reason, null, false, false);
        this.kind = kind;
        this.status = status;
    }

    public static ServerFailure notRun(String reason) {
        return new ServerFailure(Kind.NOT_RUN, 0, reason);
    }

    public static ServerFailure lost(String reason) {
        return new ServerFailure(Kind.LOST, 0, reason);
    }

    /** For a status of 300 or more. */
    public static ServerFailure ofStatus(Access access, int status, String body) {
        if (status < 400) {
            return new ServerFailure(
                    Kind.NOT_RUN, status, "it answered with a redirect (HTTP " + status + "), which is not followed");
        }
        String quoted = access.excerpt(body, MAX_QUOTED_LENGTH).replaceAll("\\s+", " ");
        // A proxy answers 5xx just as well after it has passed the request on.
        return new ServerFailure(
                status >= 500 ? Kind.LOST : Kind.NOT_RUN,
                status,
                "it answered HTTP " + status + (quoted.isEmpty() ? "" : " (" + quoted + ")"));
    }

    /** Whatever is not known to have kept the tool from running counts as a lost answer. */
    public static ServerFailure of(Throwable failure) {
        if (failure instanceof ServerFailure known) {
            return known;
        }
        if (failure instanceof Rpc.Refusal refusal) {
            return lost("it answered with the error: " + refusal.getMessage());
        }
        return lost(
                failure instanceof io.smallrye.mutiny.TimeoutException
                        ? "it did not answer in time"
                        : "its answer does not follow the protocol");
    }

    public static boolean isUnauthorized(Throwable failure) {
        return failure instanceof ServerFailure known && known.status == 401 && known.kind == Kind.NOT_RUN;
    }

    public ServerFailure as(Kind other) {
        return new ServerFailure(other, status, reason());
    }

    public Kind kind() {
        return kind;
    }

    public int status() {
        return status;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
