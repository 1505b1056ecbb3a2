package io.rookery.eval.work;

import io.rookery.contracts.json.Json;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One piece of an evaluation's work. All that it starts has ids that follow from its own, so it can be taken up again. */
public record Trial(UUID id, UUID project, Kind kind, int revision, String task) {

    /** One that is to be stored. */
    public record Planned(UUID id, Object subject, Object task) {}

    /** One as it is stored. {@code result} is null until it has one. */
    public record Kept(
            long position,
            Instant createdAt,
            String subject,
            @Nullable String result) {}

    public <T> T taskAs(Class<T> type) {
        return Json.read(task, type);
    }
}
