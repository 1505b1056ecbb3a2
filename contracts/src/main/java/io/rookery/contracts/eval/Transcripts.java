package io.rookery.contracts.eval;

import java.util.List;
import java.util.UUID;

/** What the runtime tells eval-service of conversations. */
public final class Transcripts {

    private Transcripts() {}

    /** A session's ended runs, oldest first. */
    public record Turns(List<TurnReport> items) {}

    /** For each of the latest conversations, newest first, the last run that a replay takes from it. */
    public record Latest(List<UUID> runs) {}
}
