package io.rookery.system.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.run.Answer;
import io.rookery.system.chaos.Evidence.Told;
import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.EventStream;
import io.rookery.system.support.Response;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * The caller of one job. It repeats its request under the same key until it is given the run's id, and never after that,
 * so that it cannot make a lost run anew. It changes gateway only when its connection fails, so that one which stays up
 * and is of no use cannot go unnoticed.
 */
final class HttpCaller {
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final Set<String> ENDS = Set.of("completed", "failed", "cancelled");

    private final Job job;
    private final List<Api> gateways;
    private final Diary diary;
    private final Set<String> approved = new HashSet<>();
    private int gateway;
    private int lastEvent = -1;

    HttpCaller(Job job, List<Api> gateways, Diary diary) {
        this.job = job;
        this.gateways = gateways;
        this.diary = diary;
        this.gateway = job.gateway() - 1;
    }

    void seeThrough() {
        while (!diary.isSettled(job.name())) {
            if (job.door() == Job.Door.STREAM) {
                listen();
            } else if (diary.runOf(job.name()) == null) {
                ask(api -> keyed(job.door() == Job.Door.POLL ? withoutWaiting(api) : api)
                                .post("/runs", request()))
                        .ifPresent(this::read);
            } else {
                ask(api -> api.get(path())).ifPresent(this::read);
            }
        }
    }

    void approve(JsonNode waitingFor) {
        String request = waitingFor.at("/0/request").asText();
        if (approved.add(request)) {
            diary.note(job.name(), Told.Kind.APPROVING, request);
            Answer yes = new Answer(request, true, null, null);
            boolean taken = false;
            while (!taken && !diary.isSettled(job.name())) {
                taken = ask(api -> withoutWaiting(api).post(path() + "/answers", yes))
                        .isPresent();
            }
        }
    }

    private void read(Response response) {
        JsonNode run = response.json();
        String status = run.path("status").asText();
        diary.accept(job.name(), run.path("id").asText());
        if (ENDS.contains(status)) {
            diary.end(job.name(), status, run);
            return;
        }
        if (status.equals("waiting")) {
            approve(run.path("waitingFor"));
        }
        if (response.status() != 202) {
            Await.pause(RETRY);
        }
    }

    /** One connection's worth of events. */
    private void listen() {
        Api api = gateways.get(gateway);
        try (EventStream stream = diary.runOf(job.name()) == null
                ? keyed(api).stream("/runs", request())
                : api.with("Last-Event-ID", Integer.toString(lastEvent)).events(path() + "/events")) {
            int heard = 0;
            for (boolean ended = false; !ended; ) {
                Await.pause(GLANCE);
                ended = stream.hasEnded();
                List<EventStream.Event> events = stream.events();
                events.subList(heard, events.size()).forEach(this::hear);
                heard = events.size();
            }
            if (stream.status() != 200) {
                heed(stream.status(), stream.body());
            } else if (!diary.isSettled(job.name())) {
                cutOff("the stream broke off");
            }
        } catch (CompletionException e) {
            cutOff(e.getCause().toString());
        }
    }

    private void hear(EventStream.Event event) {
        if (event.id() == null) {
            return;
        }
        int id = Integer.parseInt(event.id());
        if (id <= lastEvent || diary.isSettled(job.name())) {
            diary.note(job.name(), Told.Kind.SURPRISED, event.name() + " " + id + " came after event " + lastEvent);
        }
        lastEvent = id;
        diary.accept(job.name(), event.field("run"));
        String status = event.name().replace("run.", "");
        if (ENDS.contains(status)) {
            diary.end(job.name(), status, event.json());
        } else if (status.equals("waiting")) {
            approve(event.json().path("waitingFor"));
        }
    }

    /** Empty if it is to be asked again. */
    private Optional<Response> ask(Function<Api, Response> call) {
        try {
            Response response = call.apply(gateways.get(gateway));
            // An earlier try of the same answer got through.
            boolean repeat = response.status() == 409 && response.body().contains("not_waiting");
            if (response.status() < 300 || repeat) {
                return Optional.of(response);
            }
            heed(response.status(), response.body());
        } catch (UncheckedIOException e) {
            cutOff(e.getCause().toString());
        }
        return Optional.empty();
    }

    private void heed(int status, String body) {
        Told.Kind kind = status == 503
                ? Told.Kind.PUT_OFF
                : status == 404 && diary.runOf(job.name()) != null ? Told.Kind.NOT_FOUND : Told.Kind.SURPRISED;
        diary.note(job.name(), kind, status + " " + body);
        Await.pause(RETRY);
    }

    private void cutOff(String how) {
        diary.note(job.name(), Told.Kind.PUT_OFF, how);
        gateway = (gateway + 1) % gateways.size();
        Await.pause(GLANCE);
    }

    private Api keyed(Api api) {
        return api.with("Idempotency-Key", job.name());
    }

    private static Api withoutWaiting(Api api) {
        return api.with("Prefer", "respond-async");
    }

    private Map<String, String> request() {
        return new TreeMap<>(Map.of("input", job.name(), "sessionKey", job.session()));
    }

    private String path() {
        return "/runs/" + diary.runOf(job.name());
    }
}
