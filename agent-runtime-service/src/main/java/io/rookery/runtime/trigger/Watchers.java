package io.rookery.runtime.trigger;

import io.rookery.contracts.config.ConfigChanged;
import io.rookery.runtime.host.Ownership;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Has a watcher for each trigger that falls to this replica. They are shared out as sessions are, so there is no election. */
@Singleton
public class Watchers {
    private static final Logger LOG = Logger.getLogger(Watchers.class);

    private final Roster roster;
    private final Ownership ownership;
    private final Clocks clocks;
    private final TopicReaders readers;
    private final Map<Watch, Watcher> running = new HashMap<>();

    Watchers(Roster roster, Ownership ownership, Clocks clocks, TopicReaders readers) {
        this.roster = roster;
        this.ownership = ownership;
        this.clocks = clocks;
        this.readers = readers;
    }

    void changed(@Observes ConfigChanged change) {
        roster.distrust();
        roster.refresh(this::sweep);
    }

    /** Whatever has brought this replica its partitions may also have kept word of a change from it. */
    public void distrustMemory() {
        roster.distrust();
    }

    public void sweep() {
        reconcile();
        roster.refresh(this::sweep);
    }

    public synchronized void reconcile() {
        Map<Watch, Roster.Entry> entries = roster.entries();
        Map.copyOf(running).forEach((watch, watcher) -> {
            if (!isOurs(entries.get(watch))) {
                running.remove(watch);
                watcher.stop();
                LOG.infof("This replica no longer keeps the %s", watcher.trigger());
            }
        });
        entries.forEach((watch, entry) -> {
            if (isOurs(entry)) {
                running.computeIfAbsent(watch, first -> start(watch, entry.trigger()))
                        .update(entry.trigger());
            }
        });
    }

    private boolean isOurs(Roster.@Nullable Entry entry) {
        return entry != null && entry.inService() && ownership.owns(entry.id());
    }

    private Watcher start(Watch watch, LiveTrigger trigger) {
        Watcher watcher = trigger.spec().cron() != null ? clocks.of(watch, trigger) : readers.of(watch, trigger);
        watcher.start();
        LOG.infof("This replica keeps the %s", trigger);
        return watcher;
    }
}
