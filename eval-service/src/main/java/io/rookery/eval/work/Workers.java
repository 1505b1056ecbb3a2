package io.rookery.eval.work;

import static java.util.Objects.requireNonNull;

import io.quarkus.arc.All;
import io.quarkus.runtime.StartupEvent;
import io.rookery.kit.database.Failures;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Works through the trials of all evaluations, beside any other replica. */
@Singleton
public class Workers {

    private static final Logger LOG = Logger.getLogger(Workers.class);
    private static final int PLACES = 256;
    private static final Duration PERIOD = Duration.ofSeconds(2);

    private final Trials trials;
    private final Evaluations evaluations;
    private final Map<Kind, Examiner> examiners;
    private final Map<UUID, CompletableFuture<Boolean>> underWay = new ConcurrentHashMap<>();
    private final Chore claims = new Chore("take up trials", this::claim);
    private final Chore renewals = new Chore("keep trials", this::renew);
    private final Chore endings = new Chore("end evaluations", this::end);

    Workers(Trials trials, Evaluations evaluations, @All List<Examiner> examiners) {
        this.trials = trials;
        this.evaluations = evaluations;
        this.examiners = examiners.stream().collect(Collectors.toUnmodifiableMap(Examiner::kind, Function.identity()));
    }

    void start(@Observes StartupEvent startup, Vertx vertx) {
        vertx.setPeriodic(PERIOD.toMillis(), ignored -> wake());
    }

    /** For when an evaluation has been added or cancelled. The next period would find that too. */
    public void wake() {
        renewals.request();
        claims.request();
        endings.request();
    }

    private Uni<?> claim() {
        return trials.claim(Math.max(0, PLACES - underWay.size()))
                .invoke(claimed -> claimed.stream()
                        .filter(trial -> !underWay.containsKey(trial.id()))
                        .forEach(this::begin));
    }

    private void begin(Trial trial) {
        Examiner examiner = requireNonNull(examiners.get(trial.kind()));
        CompletableFuture<Boolean> work = Uni.createFrom()
                .deferred(() -> examiner.examine(trial))
                .onFailure()
                .recoverWithItem(failure -> new Examiner.Result(
                        null, examiner.detailOfFailure(Problems.of(failure).detail())))
                .chain(result -> Failures.<Boolean>outlast("store a result", () -> trials.finish(trial, result)))
                .onFailure()
                .invoke(failure -> LOG.errorf(failure, "The result of trial %s cannot be stored", trial.id()))
                .subscribeAsCompletionStage();
        underWay.put(trial.id(), work);
        CompletableFuture<Boolean> ignored = work.whenComplete((last, failure) -> {
            underWay.remove(trial.id());
            (Boolean.TRUE.equals(last) ? endings : claims).request();
        });
    }

    private Uni<?> renew() {
        Map<UUID, CompletableFuture<Boolean>> mine = Map.copyOf(underWay);
        return mine.isEmpty()
                ? Uni.createFrom().voidItem()
                : trials.renew(mine.keySet())
                        .invoke(wanted -> mine.forEach((id, work) -> {
                            if (!wanted.contains(id)) {
                                work.cancel(false);
                            }
                        }));
    }

    private Uni<?> end() {
        return evaluations
                .readyToEnd()
                .chain(ready -> Chore.forEach(
                        ready,
                        evaluation -> requireNonNull(examiners.get(evaluation.kind()))
                                .conclude(evaluation)
                                .chain(outcome -> evaluations.complete(evaluation.id(), outcome))
                                // Another may have been waiting for this one.
                                .invoke(endings::request)));
    }
}
