package io.rookery.gateway.run;

import io.rookery.gateway.door.JsonAnswers;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.gateway.stream.EventStream;
import io.rookery.kit.run.RunNews;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.util.regex.Pattern;

/** The three ways in which a caller can be told what comes of its request. */
public enum Manner {
    WAIT,
    STREAM,
    ACKNOWLEDGE;

    private static final String RESPOND_ASYNC = "respond-async";
    private static final Pattern PREFERS_ASYNC =
            Pattern.compile("(^|,)\\s*" + RESPOND_ASYNC + "\\s*($|[,;])", Pattern.CASE_INSENSITIVE);

    public static Manner askedBy(RoutingContext request) {
        if (request.request().headers().getAll("Prefer").stream()
                .anyMatch(preferences -> PREFERS_ASYNC.matcher(preferences).find())) {
            return ACKNOWLEDGE;
        }
        return EventStream.isWanted(request) ? STREAM : WAIT;
    }

    Uni<Response> respond(RoutingContext request, String project, Multi<RunNews> news) {
        return switch (this) {
            case WAIT -> Runs.settled(news).map(run -> JsonAnswers.ok(run));
            case STREAM -> EventStream.serve(request, news.map(Manner::batch));
            case ACKNOWLEDGE ->
                Runs.accepted(news).map(run -> acknowledge(run, "/api/v1/projects/" + project + "/runs/" + run.id()));
        };
    }

    public static Response acknowledge(Object accepted, String location) {
        return JsonAnswers.of(202, accepted)
                .header("Location", location)
                .header("Preference-Applied", RESPOND_ASYNC)
                .build();
    }

    private static EventBatch batch(RunNews news) {
        return new EventBatch(
                news.events().stream()
                        .map(numbered -> new EventBatch.Event(
                                numbered.id(), numbered.event().type(), numbered.event()))
                        .toList(),
                news.last());
    }
}
