package io.rookery.runtime.trace;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.trace.Trace;
import io.rookery.runtime.journal.JournalReader;
import io.rookery.runtime.run.RunQueries;
import io.rookery.runtime.run.RunRow;
import io.rookery.runtime.run.Viewer;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Reads the journal's rows of a run, then those of the runs that its mail began, hop by hop. */
@Singleton
public class Traces {

    private static final int MAX_RUNS = 200;

    private final RunQueries runs;
    private final JournalReader journal;

    Traces(RunQueries runs, JournalReader journal) {
        this.runs = runs;
        this.journal = journal;
    }

    Uni<Trace> of(Viewer viewer, UUID run) {
        Map<UUID, Recording> recordings = new HashMap<>();
        return runs.find(viewer, run)
                .chain(row -> gather(viewer, List.of(row), recordings)
                        .map(partial -> TraceBuilder.of(row.run(), recordings, partial)));
    }

    /** Of a run that has started, and of those that follow from its mail. */
    public Uni<Map<UUID, Recording>> recordingsOf(Viewer viewer, RunRow run) {
        Map<UUID, Recording> recordings = new HashMap<>();
        return gather(viewer, List.of(run), recordings).replaceWith(recordings);
    }

    /** Adds these runs and all that follow from them to {@code recordings}, and tells whether some had no room. */
    private Uni<Boolean> gather(Viewer viewer, List<RunRow> hop, Map<UUID, Recording> recordings) {
        List<RunRow> started = hop.stream().filter(row -> row.firstSeq() > 0).toList();
        int room = MAX_RUNS - recordings.size();
        return Multi.createFrom()
                .iterable(started.subList(0, Math.min(room, started.size())))
                .onItem()
                .transformToUniAndConcatenate(this::recording)
                .invoke(recording -> recordings.put(recording.run().id(), recording))
                .onItem()
                .transformToIterable(Recording::runsOfMail)
                .collect()
                .asList()
                .chain(next -> next.isEmpty() || started.size() > room
                        ? Uni.createFrom().item(started.size() > room)
                        : runs.findAll(viewer, next).chain(rows -> gather(viewer, rows, recordings)));
    }

    private Uni<Recording> recording(RunRow row) {
        return journal.entries(row.run().session(), row.firstSeq(), row.lastSeq())
                // Replaying a long run would hold up the sessions that share this event loop.
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(entries -> {
                    if (entries.isEmpty()) {
                        throw ProblemException.notFound("run");
                    }
                    return Recording.of(entries);
                });
    }
}
