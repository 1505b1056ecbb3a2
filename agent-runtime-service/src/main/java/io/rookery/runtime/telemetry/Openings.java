package io.rookery.runtime.telemetry;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.journal.JournalReader;
import io.rookery.runtime.trace.Recording;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** When each frame of a traced run was opened: from memory, or from the journal after a wait or on another replica. */
@Singleton
class Openings {
    private static final int REMEMBERED_RUNS = 10_000;

    private final Pool database;
    private final JournalReader journal;
    private final Cache<UUID, List<Instant>> remembered = Caffeine.newBuilder()
            .maximumSize(REMEMBERED_RUNS)
            .executor(Runnable::run)
            .build();

    Openings(Pool database, JournalReader journal) {
        this.database = database;
        this.journal = journal;
    }

    /** By the frame's id. */
    Uni<List<Instant>> after(Commit commit) {
        RunState run = commit.run();
        List<Instant> earlier = remembered.asMap().remove(run.id());
        long opened = commit.records().stream()
                .filter(JournalRecord.Opened.class::isInstance)
                .count();
        Uni<List<Instant>> known;
        if (commit.startsRun()) {
            known = Uni.createFrom().item(Collections.nCopies(run.nodes().size(), run.startedAt()));
        } else if (earlier != null && earlier.size() + opened == run.nodes().size()) {
            known = Uni.createFrom()
                    .item(Stream.concat(
                                    earlier.stream(),
                                    Stream.generate(commit::at).limit(opened))
                            .toList());
        } else {
            known = read(commit);
        }
        return known.invoke(times -> {
            // A run that waits for a person holds no memory.
            if (!run.status().isSettled()) {
                remembered.put(run.id(), times);
            }
        });
    }

    private Uni<List<Instant>> read(Commit commit) {
        RunState run = commit.run();
        return Statement.rows(database, "select first_seq from runs where id = ?", run.id())
                .chain(rows ->
                        journal.entries(run.assignment().session(), rows.get(0).getInteger("first_seq"), commit.seq()))
                .map(entries -> Recording.of(entries).opened());
    }
}
