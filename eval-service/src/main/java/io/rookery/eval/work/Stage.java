package io.rookery.eval.work;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.eval.Rehearsal;
import io.rookery.contracts.eval.Transcripts;
import io.rookery.contracts.eval.TurnReport;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.run.OnBusy;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunRequest;
import io.rookery.eval.suite.Turn;
import io.rookery.kit.client.Services;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Failures;
import io.rookery.kit.run.RunOrders;
import io.rookery.kit.run.Runs;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Where trials have their conversations: ordinary runs, over Kafka, that touch nothing real. */
@Singleton
public class Stage {

    private static final Logger LOG = Logger.getLogger(Stage.class);
    private static final Duration LONGEST_TURN = Duration.ofMinutes(30);
    private static final Duration WHILE_FULL = Duration.ofSeconds(2);

    private final Runs runs;
    private final ConfigCache config;
    private final Services services;

    /**
     * One session of a trial.
     *
     * @param name tells it from the trial's others
     * @param source see {@link Rehearsal}
     */
    public record Scene(
            Trial trial,
            String name,
            int revision,
            Caller caller,
            Rehearsal.LiveTools liveTools,
            @Nullable UUID source) {}

    Stage(Runs runs, ConfigCache config, Services services) {
        this.runs = runs;
        this.config = config;
        this.services = services;
    }

    /** Gives the run once it has ended. Playing a turn again finds the same run. Cancelling cancels it. */
    public Uni<Run> play(Scene scene, int number, Turn turn) {
        UUID project = scene.trial().project();
        String session = scene.trial().id() + " " + scene.name();
        String key = session + " " + number;
        RunRequest request = new RunRequest(
                turn.input(), turn.agent(), null, session, turn.context(), null, turn.history(), null, OnBusy.QUEUE);
        Rehearsal rehearsal = new Rehearsal(turn.recordings(), scene.liveTools(), scene.source());
        return Failures.<Run>outlast(
                        "start a run",
                        () -> config.project(project)
                                .map(head -> new ProjectHead(project, head.name(), scene.revision()))
                                .chain(head ->
                                        Runs.ended(runs.rehearse(head, scene.caller(), request, key, rehearsal))))
                .onFailure(ProblemException.hasCode("backlog_full"))
                .retry()
                .withBackOff(WHILE_FULL, WHILE_FULL)
                .indefinitely()
                .onCancellation()
                .invoke(() -> cancel(project, scene.caller(), RunOrders.runOf(project, scene.caller(), key)))
                .ifNoItem()
                .after(LONGEST_TURN)
                .failWith(() -> new ProblemException(
                        408, "timed_out", "A turn had not ended after " + LONGEST_TURN.toMinutes() + " minutes."));
    }

    /** At most {@code limit} turns of the run's session, that run last. */
    public Uni<List<TurnReport>> turnsUpTo(UUID project, UUID run, int limit) {
        String path = "/internal/projects/" + project + "/runs/" + run + "/turns?limit=" + limit;
        return Failures.<Transcripts.Turns>outlast(
                        "read a run", () -> services.runtime().get(Caller.SERVICE, path, Transcripts.Turns.class))
                .map(Transcripts.Turns::items);
    }

    /** All the turns, for somebody who is to see them. The runtime checks their right, and records a reviewer's reading. */
    public Uni<List<TurnReport>> turnsShownTo(Caller reader, ProjectHead project, UUID run) {
        return services.runtime()
                .get(reader, "/acting/projects/" + project.name() + "/runs/" + run + "/turns", Transcripts.Turns.class)
                .map(Transcripts.Turns::items);
    }

    // A run that was ordered a moment ago may not be stored yet.
    private void cancel(UUID project, Caller caller, UUID run) {
        config.project(project)
                .chain(head -> runs.cancel(head, caller, run))
                .onFailure()
                .retry()
                .withBackOff(Duration.ofSeconds(1))
                .atMost(3)
                .subscribe()
                .with(cancelled -> {}, failure -> LOG.debugf("Run %s was not cancelled: %s", run, failure));
    }
}
