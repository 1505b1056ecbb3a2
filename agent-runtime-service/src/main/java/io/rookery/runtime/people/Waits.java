package io.rookery.runtime.people;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.core.Input;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.state.Wait;
import io.rookery.runtime.webhook.Notice;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the table of waits in step with the journal, and ends those whose time is up. */
@Singleton
public class Waits {
    private final Pool database;

    private record Entry(
            UUID id,
            Instant until,
            List<String> roles,
            boolean vouched,
            @Nullable PersonRequest request,
            Input timeout,
            boolean delay) {}

    Waits(Pool database) {
        this.database = database;
    }

    /** Adds what has changed to the commit of a decision. The outbox's next sweep sends the notices of new requests. */
    public static void addTo(Statement statement, RunState before, RunState after) {
        List<Wait> earlier = before.waits();
        List<Wait> present = after.waits();
        List<Entry> begun = present.stream()
                .filter(wait -> !earlier.contains(wait))
                .map(wait -> new Entry(
                        wait.id(),
                        wait.until(),
                        wait.request() == null ? List.of() : wait.request().by(),
                        after.caller().signedIn(),
                        wait.request(),
                        new Input.TimedOut(after.id(), wait.id(), wait.until()),
                        wait.isDelay()))
                .toList();
        UUID[] ended = earlier.stream()
                .map(Wait::id)
                .filter(id -> present.stream().noneMatch(wait -> wait.id().equals(id)))
                .toArray(UUID[]::new);
        if (!begun.isEmpty()) {
            statement.with("waits_begun", """
                    insert into waits (id, run, root, session, project, partition, owner, until, roles, signed_in, request, time_out, delay)
                    select w.id, run.id, coalesce(root, run.id), session, project, partition, owner, w.until, w.roles, w.vouched, w.request, w.timeout, w.delay
                    from run, json_to_recordset(?::text::json) as w (id uuid, until timestamptz, roles text[], vouched boolean, request json, timeout json, delay boolean)
                    on conflict (id) do update set open = true, until = excluded.until, time_out = excluded.time_out""", Json.write(begun));
        }
        Notice.addTo(
                statement,
                begun.stream()
                        .flatMap(entry -> Stream.ofNullable(entry.request()))
                        .toList());
        if (ended.length > 0) {
            statement.with(
                    "waits_ended",
                    "update waits set open = false where id = any(?) and open and exists (select from run)",
                    (Object) ended);
        }
    }

    /** Puts the time-outs of these partitions into their sessions' inboxes. */
    public Uni<Void> expire(Object partitions) {
        return new Statement().with("due", """
                        update waits set open = false
                        where open and id in (select id from waits where open and until <= now() and partition = any(?)
                                              limit 1000 for update skip locked)
                        returning *""", partitions).run(database, """
                        insert into inbox (session, partition, name, input)
                        select session, partition, 'time-out ' || id || ' ' || until, time_out from due on conflict do nothing""").replaceWithVoid();
    }
}
