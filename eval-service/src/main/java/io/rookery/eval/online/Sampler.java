package io.rookery.eval.online;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.StartupEvent;
import io.rookery.contracts.eval.Completion;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import io.rookery.eval.suite.Suite;
import io.rookery.eval.suite.Suites;
import io.rookery.eval.work.Chore;
import io.rookery.eval.work.Evaluation;
import io.rookery.eval.work.Evaluations;
import io.rookery.eval.work.Kind;
import io.rookery.eval.work.Trial;
import io.rookery.kit.config.RefreshingCache;
import io.rookery.kit.run.RunUpdates;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jboss.logging.Logger;

/** Picks live runs from the event stream for a judge. Every replica picks the same ones, and they are stored once. */
@Singleton
public class Sampler {

    private static final Logger LOG = Logger.getLogger(Sampler.class);
    private static final int SIDE_BY_SIDE = 8;
    /** A judge that cannot keep up gets a smaller sample, and no backlog without end. */
    private static final int MOST_PENDING = 1000;

    private final Evaluations evaluations;
    private final RefreshingCache<UUID, List<Suites.Stored>> sampling;

    Sampler(Suites suites, Evaluations evaluations) {
        this.evaluations = evaluations;
        this.sampling = new RefreshingCache<>(
                10_000, Duration.ofSeconds(10), project -> suites.where("project = ? and samples", project));
    }

    void start(@Observes StartupEvent startup, RunUpdates updates) {
        updates.overhear(this::consider);
    }

    public void forget(UUID project) {
        sampling.drop(project);
    }

    static boolean picks(Suite.Sampling rules, Completion completed) {

        long hash = completed.run().getMostSignificantBits() >>> 32;
        // Names with a colon are those of tool sets and built-in agents.
        return !completed.agent().contains(":")
                && (rules.agent() == null || rules.agent().equals(completed.agent()))
                && hash < rules.sample() * 0x1p32;
    }

    private void consider(Completion completed) {
        sampling.get(completed.revision().project())
                .map(suites -> suites.stream()
                        .filter(suite -> picks(requireNonNull(suite.existing().online()), completed))
                        .toList())
                .chain(suites -> Chore.forEach(suites, suite -> add(suite, completed)))
                .subscribe()
                .with(done -> {}, failure -> LOG.debugf("Run %s was not sampled: %s", completed.run(), failure));
    }

    private Uni<Void> add(Suites.Stored stored, Completion completed) {
        Suite suite = stored.existing();
        String rubric = requireNonNull(suite.online()).rubric();
        int revision = completed.revision().number();
        UUID id = Digests.derivedId("sample", stored.project().toString(), stored.name(), Integer.toString(revision));
        return evaluations.extend(
                new Evaluation.Planned(
                        id,
                        stored.project(),
                        Kind.SAMPLE,
                        stored.name(),
                        stored.version(),
                        revision,
                        SIDE_BY_SIDE,
                        null,
                        Json.object()),
                new Trial.Planned(
                        Digests.derivedId(
                                "sampled", id.toString(), completed.run().toString()),
                        completed,
                        new SampleExaminer.Task(
                                completed.run(), rubric != null ? rubric : suite.rubric(), suite.judgeModel())),
                MOST_PENDING);
    }
}
