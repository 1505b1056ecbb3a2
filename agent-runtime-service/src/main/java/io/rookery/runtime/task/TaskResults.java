package io.rookery.runtime.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.kafka.Topics;
import io.rookery.contracts.run.RunError;
import io.rookery.kit.database.Statement;
import io.rookery.kit.run.RunOrders;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The results of tasks: the records of {@code rookery.results.<project>}, and what goes where a trigger says. */
public final class TaskResults {
    /** Leaves room for the metadata and the rest within {@link Topics#MAX_PAYLOAD_BYTES}. */
    private static final int MAX_INLINE_BYTES = 480 * 1024;

    /** A reason may quote the record, which compression lets be of any size. */
    private static final int MAX_REASON_LENGTH = 2000;

    /** A trigger's parcel is an {@link Origin.Dispatch}, and its key tells each result of a run from the others. */
    private static final String FROM_RUN =
            """
            insert into outbox (project, partition, carrier, destination, key, payload)
            select project, partition, parcel.*
            from run, lateral (select octet_length(concat(output, waiting_for)) <= %d as fits) size,
                lateral (select json_build_object(
                    'id', task_id, 'run', id, 'session', session, 'revision', revision, 'status', status,
                    'output', case when fits then output end, 'usage', usage, 'error', error, 'metadata', metadata,
                    'waitingFor', case when fits then coalesce(waiting_for, '[]') end,
                    'href', case when not fits then
                        '/api/v1/projects/' || coalesce(origin ->> 'project', substr(result_topic, %d)) || '/runs/' || id end) as result) told,
                lateral (
                    select '%s', result_topic, task_id, result where result_topic is not null
                    union all
                    select route ->> 'carrier', route ->> 'destination', concat_ws('-', id, status, last_event), json_build_object(
                        'run', id, 'agent', agent, 'address', route -> 'address', 'at', coalesce(ended_at, now()), 'origin', origin, 'result', result)
                    from json_array_elements(origin -> 'routes') route) parcel (carrier, destination, key, payload)
            where task_id is not null and status not in ('queued', 'running')""".formatted(MAX_INLINE_BYTES, Topics.RESULTS_PREFIX.length() + 1, ResultCarrier.NAME);

    private TaskResults() {}

    /** Adds the result of the statement's part named {@code run}, if that is a task's run and has ended or waits. */
    public static Statement addTo(Statement statement) {
        return statement.with("result", FROM_RUN);
    }

    /** A task that became no run. {@code record} says where it stands, since it may have no id. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Rejection(
            @Nullable String id,
            String status,
            RunError error,
            @Nullable JsonNode metadata,
            @Nullable Place record) {

        public record Place(int partition, long offset) {}

        static Rejection of(ConsumerRecord<String, byte[]> record, @Nullable TaskRecord task, Problem problem) {
            String id = task != null ? task.id() : TaskRecord.header(record.headers(), "ce_id");
            JsonNode metadata = task == null ? null : task.body().get("metadata");
            return of(id, problem, metadata, new Place(record.partition(), record.offset()));
        }

        public static Rejection of(
                @Nullable String id, Problem problem, @Nullable JsonNode metadata, @Nullable Place place) {
            return new Rejection(
                    id != null && id.length() <= RunOrders.MAX_KEY_LENGTH ? StorableText.of(id) : null,
                    "rejected",
                    new RunError(
                            problem.code(),
                            problem.detail()
                                    .substring(0, Math.min(problem.detail().length(), MAX_REASON_LENGTH))),
                    metadata != null && Json.bytes(metadata).length <= RunOrders.MAX_METADATA_BYTES ? metadata : null,
                    place);
        }
    }
}
