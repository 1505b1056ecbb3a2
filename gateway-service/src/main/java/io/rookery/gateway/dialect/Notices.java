package io.rookery.gateway.dialect;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import java.util.List;
import java.util.stream.Collectors;

/** Puts into words what a run waits for, for clients that show nothing but text. */
public final class Notices {
    public static final String CANCELLED = "The run was cancelled.";

    private Notices() {}

    public static String of(List<PersonRequest> requests) {
        return requests.stream().map(Notices::of).collect(Collectors.joining("\n"));
    }

    public static String of(PersonRequest request) {
        String who = request.by().isEmpty() ? "you" : "somebody with the role " + String.join(" or ", request.by());
        return switch (request.kind()) {
            case APPROVAL -> "A call of " + request.tool() + " waits for approval by " + who + ".";
            case INTERRUPTED ->
                "A call of " + request.tool() + " was interrupted, and waits for " + who
                        + " to decide whether it is made again.";
            case REVIEW -> "A plan waits for review by " + who + ": " + request.text();
            case QUESTION, CONNECTION ->
                request.text()
                        + (request.link() == null ? "" : "\n" + request.link())
                        + request.options().stream()
                                .map(option -> "\n- " + option)
                                .collect(Collectors.joining());
            case MAIL -> request.agent() + " writes: " + request.text();
        };
    }

    /** The console's page of the run's conversation, where its user can answer it and read on. */
    public static String link(String origin, ProjectHead project, Run run) {
        return origin + "/projects/" + project.name() + "/chat/" + run.session();
    }
}
