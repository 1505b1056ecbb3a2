package io.rookery.kit.run;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.properties.IfBuildProperty;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Answer;
import io.rookery.contracts.run.AnswerReceipt;
import io.rookery.contracts.run.Command;
import io.rookery.contracts.run.ForkOrder;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunOrder;
import io.rookery.contracts.run.RunRequest;
import io.rookery.contracts.run.RunUpdate.Progress;
import io.rookery.contracts.run.SessionReply;
import io.rookery.contracts.trace.TraceParent;
import io.rookery.kit.client.Services;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How every door starts, follows and steers runs. A service switches it on by setting
 * {@code mp.messaging.incoming.run-updates.enabled=true} when it is built.
 *
 * <p>A stream of news fails, with a problem, only before its first item. After that it lasts through outages until the
 * run ends or is deleted. Cancelling the subscription does nothing to the run. News cannot be slowed down, so a
 * subscriber takes all of it and drops a client that falls behind.
 */
@Singleton
@IfBuildProperty(name = RunUpdates.SWITCH, stringValue = "true")
public class Runs {
    public static final int FROM_THE_START = -1;
    /** In one request to a door. */
    public static final int MAX_ANSWERS = 200;

    private static final Duration CANCEL_WAIT = Duration.ofSeconds(5);

    private final Vertx vertx;
    private final RunOrders orders;
    private final RunUpdates updates;
    private final OrderDesk desk;
    private final Services services;
    private final Counter asks;

    private record Listed(List<Run> items) {}

    Runs(Vertx vertx, RunOrders orders, RunUpdates updates, OrderDesk desk, Services services, MeterRegistry metrics) {
        this.vertx = vertx;
        this.orders = orders;
        this.updates = updates;
        this.desk = desk;
        this.services = services;
        this.asks = metrics.counter("rookery.runs.progress.requests");
    }

    /** The run as soon as it is stored. */
    public static Uni<Run> accepted(Multi<RunNews> news) {
        return news.toUni().map(RunNews::run);
    }

    /** The run once it has ended or needs a person. */
    public static Uni<Run> settled(Multi<RunNews> news) {
        return first(news, RunNews::settled);
    }

    /** The run once it has ended, whatever it waits for on the way. */
    public static Uni<Run> ended(Multi<RunNews> news) {
        return first(news, each -> each.last() && each.settled());
    }

    public Multi<RunNews> start(
            ProjectHead project,
            Caller caller,
            RunRequest request,
            @Nullable String idempotencyKey,
            @Nullable TraceParent trace) {
        return start(
                project,
                caller,
                orders.place(project, caller, request, idempotencyKey).map(order -> order.tracedAt(trace)));
    }

    /** Runs on whichever revision {@code project} calls live. */
    public Multi<RunNews> rehearse(
            ProjectHead project, Caller caller, RunRequest request, String idempotencyKey, Rehearsal rehearsal) {
        return start(
                project,
                caller,
                orders.place(project, caller, request, idempotencyKey)
                        .map(order -> order.asRehearsal(rehearsal))
                        .invoke(Runs::checkSize));
    }

    private static void checkSize(RunOrder order) {
        if (Json.bytes(order).length > RunOrders.MAX_REQUEST_BYTES) {
            throw ProblemException.tooLarge(
                    "A turn with its recordings is larger than " + RunOrders.MAX_REQUEST_BYTES / 1024 + " KiB.");
        }
    }

    private Multi<RunNews> start(ProjectHead project, Caller caller, Uni<RunOrder> placed) {
        return placed.onItem().transformToMulti(order -> {
            var command = new Command.StartRun(UUID.randomUUID(), order);
            return desk.admit(
                    news(project, caller, order.run(), Follower::ofOrder, following -> following.order(command, desk)));
        });
    }

    /** The run as it stands. */
    public Uni<Run> read(ProjectHead project, Caller caller, UUID run) {
        return services.runtime().get(caller, "/api/v1/projects/" + project.name() + "/runs/" + run, Run.class);
    }

    /** The run that holds up a session of the caller's own until a person acts, if there is one. */
    public Uni<Optional<Run>> waitingIn(ProjectHead project, Caller caller, UUID session) {
        String path = "/api/v1/projects/" + project.name() + "/runs?status=waiting&session=" + session;
        return services.runtime()
                .get(caller, path, Listed.class)
                .map(listed -> listed.items().stream()
                        // A reviewer is shown the runs of others too.
                        .filter(run -> run.waitingFor().stream()
                                .allMatch(request -> request.user().equals(caller.id())))
                        .findFirst());
    }

    /** The events with ids above {@code after}, and the text that is streamed from now on. */
    public Multi<RunNews> follow(ProjectHead project, Caller caller, UUID run, int after) {
        return news(project, caller, run, () -> Follower.after(after), Following::catchUp);
    }

    /**
     * What happens from the answer on. The run does not count as settled while it still shows the answered request. An
     * approver of somebody else's run gets one piece of news, which says that the answer is stored.
     */
    public Multi<RunNews> answer(ProjectHead project, Caller caller, UUID run, Answer answer) {
        return wish(project, caller, run, "/answers", answer, AnswerReceipt.class)
                .onItem()
                .transformToMulti(receipt -> receipt.mayFollow()
                        ? followFrom(project, caller, run, receipt.standing())
                        : Multi.createFrom()
                                .item(new RunNews(
                                        requireNonNull(receipt.standing().run()), List.of(), true, true)))
                .map(news -> unsettledBy(news, answer.request()));
    }

    /**
     * Stores several answers, and then follows the run from an event on. A request that was answered elsewhere or has
     * expired holds nothing up: the events tell what came of it.
     */
    public Multi<RunNews> answerAll(ProjectHead project, Caller caller, UUID run, List<Answer> answers, int after) {
        Multi<RunNews> news = follow(project, caller, run, after);
        for (Answer answer : answers) {
            news = news.map(each -> unsettledBy(each, answer.request()));
        }
        return Multi.createFrom()
                .iterable(answers)
                .call(answer -> wish(project, caller, run, "/answers", answer, AnswerReceipt.class)
                        .onFailure(ProblemException.hasCode("not_waiting"))
                        .recoverWithNull())
                .onItem()
                .ignoreAsUni()
                .replaceWith(news)
                .onItem()
                .transformToMulti(stored -> stored);
    }

    /** As {@link #answer}, for a message that answers the question which the session waits on, if there is one. */
    public Multi<RunNews> replyOr(
            ProjectHead project,
            Caller caller,
            UUID session,
            String text,
            @Nullable String idempotencyKey,
            Supplier<Multi<RunNews>> otherwise) {
        UUID id = idempotencyKey == null ? null : RunOrders.runOf(project.id(), caller, idempotencyKey);
        String path = "/acting/projects/" + project.name() + "/sessions/" + session + "/replies";
        return services.runtime()
                .call(caller, HttpMethod.POST, path, new SessionReply(text, id))
                .map(answer -> Json.read(answer.getBytes(), SessionReply.Taken.class))
                .onItem()
                .transformToMulti(taken -> follow(project, caller, taken.run(), taken.lastEvent())
                        .map(news -> unsettledBy(news, taken.request().toString())))
                .onFailure(ProblemException.hasCode("not_waiting"))
                .recoverWithMulti(noQuestion -> otherwise.get());
    }

    /** The new run, from its start. */
    public Multi<RunNews> fork(ProjectHead project, Caller caller, UUID run, ForkOrder order) {
        return wish(project, caller, run, "/fork", order, Run.class)
                .onItem()
                .transformToMulti(fork -> follow(project, caller, fork.id(), FROM_THE_START));
    }

    /** The run once it has ended, or as it stands after a few seconds. */
    public Uni<Run> cancel(ProjectHead project, Caller caller, UUID run) {
        return wish(project, caller, run, "/cancel", null, Progress.class)
                .chain(standing -> ended(followFrom(project, caller, run, standing))
                        .ifNoItem()
                        .after(CANCEL_WAIT)
                        .recoverWithUni(() -> progress(project, caller, run, standing.upTo())
                                .onFailure()
                                .recoverWithItem(standing)
                                .map(Progress::run)));
    }

    private Multi<RunNews> followFrom(ProjectHead project, Caller caller, UUID run, Progress standing) {
        return news(project, caller, run, () -> Follower.from(standing), Following::catchUp);
    }

    private Multi<RunNews> news(
            ProjectHead project, Caller caller, UUID run, Supplier<Follower> follower, Consumer<Following> firstMove) {
        return Multi.createFrom().emitter(subscriber -> {
            Following following = new Following(
                    vertx.getOrCreateContext(),
                    follower.get(),
                    after -> progress(project, caller, run, after),
                    subscriber);
            // Listening comes first, or a quick run could pass unheard.
            following.listen(updates, run);
            firstMove.accept(following);
        });
    }

    private Uni<Progress> progress(ProjectHead project, Caller caller, UUID run, int after) {
        asks.increment();
        return services.runtime().get(caller, path(project, run) + "/progress?after=" + after, Progress.class);
    }

    private <T> Uni<T> wish(
            ProjectHead project, Caller caller, UUID run, String action, @Nullable Object body, Class<T> type) {
        return services.runtime()
                .call(caller, HttpMethod.POST, path(project, run) + action, body)
                .map(answer -> Json.read(answer.getBytes(), type));
    }

    private static String path(ProjectHead project, UUID run) {
        return "/acting/projects/" + project.name() + "/runs/" + run;
    }

    private static RunNews unsettledBy(RunNews news, @Nullable String answered) {
        Run run = news.run();
        boolean stillShown = !run.status().isFinal()
                && run.waitingFor().stream()
                        .anyMatch(open -> open.request().toString().equalsIgnoreCase(answered));
        return stillShown ? new RunNews(run, news.events(), false, news.last()) : news;
    }

    private static Uni<Run> first(Multi<RunNews> news, Predicate<RunNews> wanted) {
        return news.filter(wanted)
                .map(RunNews::run)
                .toUni()
                .onItem()
                .ifNull()
                .failWith(() -> ProblemException.notFound("run"));
    }
}
