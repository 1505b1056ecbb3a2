package io.rookery.eval.work;

import io.rookery.contracts.eval.EvalProgress;
import io.rookery.contracts.eval.EvalStatus;
import io.rookery.contracts.json.Json;
import io.vertx.mutiny.sqlclient.Row;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Trials that belong together.
 *
 * @param follows another that must end first
 * @param terms with {@code outcome}, JSON that only its kind's {@link Examiner} reads
 */
public record Evaluation(
        UUID id,
        long position,
        UUID project,
        Kind kind,
        String suite,
        int version,
        int revision,
        EvalStatus status,
        int done,
        int total,
        @Nullable UUID follows,
        String terms,
        @Nullable String outcome,
        Instant createdAt,
        @Nullable Instant endedAt) {

    public static final String COLUMNS = """
            id, position, project, kind, suite, version, revision, status, done, total, follows, terms::text, outcome::text,
            created_at, ended_at""";

    /** One that is to be stored. {@code width} is how many of its trials go side by side. */
    public record Planned(
            UUID id,
            UUID project,
            Kind kind,
            String suite,
            int version,
            int revision,
            int width,
            @Nullable UUID follows,
            Object terms) {}

    public static Evaluation of(Row row) {
        OffsetDateTime endedAt = row.getOffsetDateTime("ended_at");
        return new Evaluation(
                row.getUUID("id"),
                row.getLong("position"),
                row.getUUID("project"),
                Kind.of(row.getString("kind")),
                row.getString("suite"),
                row.getInteger("version"),
                row.getInteger("revision"),
                EvalStatus.valueOf(row.getString("status").toUpperCase(Locale.ROOT)),
                row.getInteger("done"),
                row.getInteger("total"),
                row.getUUID("follows"),
                row.getString("terms"),
                row.getString("outcome"),
                row.getOffsetDateTime("created_at").toInstant(),
                endedAt == null ? null : endedAt.toInstant());
    }

    public <T> Optional<T> outcomeAs(Class<T> type) {
        return Optional.ofNullable(outcome).map(json -> Json.read(json, type));
    }

    public EvalProgress progress() {
        return new EvalProgress(id, status, done, total);
    }
}
