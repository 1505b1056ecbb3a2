package io.rookery.runtime.trigger;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.config.Watches;
import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.trigger.TriggerPolicy;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/** The triggers of all projects that follow a schedule or a topic, and that the operator allows. */
@Singleton
class Roster {
    private static final Logger LOG = Logger.getLogger(Roster.class);

    /** Only in case word of a change was lost. Without triggers it is no longer than ticks are made up for. */
    private static final Duration REFRESH = Duration.ofSeconds(30);

    private static final Duration IDLE_REFRESH = Ticks.GRACE;

    private final ConfigCache config;
    private final TriggerPolicy policy;
    private final AtomicBoolean loading = new AtomicBoolean();
    private volatile boolean stale = true;
    private volatile long loadedAt;
    private volatile Map<Watch, Entry> entries = Map.of();

    /** {@code id} is the watch's. */
    record Entry(UUID id, LiveTrigger trigger, boolean inService) {}

    Roster(ConfigCache config, TriggerPolicy policy) {
        this.config = config;
        this.policy = policy;
    }

    Map<Watch, Entry> entries() {
        return entries;
    }

    void distrust() {
        stale = true;
    }

    /** Loads it if that is due, one load at a time. What is known stays in use through an outage. */
    void refresh(Runnable whenLoaded) {
        boolean isOld = System.nanoTime() - loadedAt > (entries.isEmpty() ? IDLE_REFRESH : REFRESH).toNanos();
        if (!(stale || isOld) || !loading.compareAndSet(false, true)) {
            return;
        }
        stale = false;
        load().invoke(loaded -> {
                    entries = loaded;
                    loadedAt = System.nanoTime();
                })
                .onFailure()
                .invoke(this::distrust)
                .eventually(() -> loading.set(false))
                .subscribe()
                .with(
                        loaded -> whenLoaded.run(),
                        failure -> LOG.debugf("Triggers wait for config-service: %s", failure));
    }

    private Uni<Map<Watch, Entry>> load() {
        return config.watches()
                .onItem()
                .transformToMulti(watches -> Multi.createFrom().iterable(watches.items()))
                .onItem()
                .transformToUniAndConcatenate(this::entryOf)
                .collect()
                .asMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    private Uni<Map.Entry<Watch, Entry>> entryOf(Watches.Watch listed) {
        ProjectHead project = listed.project();
        Watch watch = new Watch(project.id(), listed.trigger(), listed.since());
        Entry known = entries.get(watch);
        if (known != null && known.trigger().project().equals(project)) {
            return Uni.createFrom().item(Map.entry(watch, known));
        }
        return config.live(project)
                .map(file -> new LiveTrigger(project, file, listed.trigger()))
                .map(trigger -> Map.entry(watch, new Entry(watch.id(), trigger, isInService(trigger))))
                // Its project has been deleted since the list was made.
                .onFailure(ProblemException::isNotFound)
                .recoverWithNull();
    }

    private boolean isInService(LiveTrigger trigger) {
        Optional<String> refusal = policy.refusalOf(trigger.project().name(), trigger.name(), trigger.spec());
        refusal.ifPresent(reason -> LOG.warnf("The %s is out of service: %s", trigger, reason));
        return trigger.spec().enabled() && refusal.isEmpty();
    }
}
