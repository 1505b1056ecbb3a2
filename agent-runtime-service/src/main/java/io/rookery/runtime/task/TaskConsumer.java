package io.rookery.runtime.task;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.kafka.Topics;
import io.rookery.contracts.run.RunOrder;
import io.rookery.contracts.trace.TraceParent;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.database.Failures;
import io.rookery.kit.http.Problems;
import io.rookery.kit.run.RunOrders;
import io.rookery.runtime.backlog.Census;
import io.rookery.runtime.intake.Arrival;
import io.rookery.runtime.intake.Intake;
import io.rookery.runtime.outbox.Outbox;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes of each record of a task topic a stored run or a stored rejection. */
@Singleton
class TaskConsumer {
    private static final Logger LOG = Logger.getLogger(TaskConsumer.class);

    private final ConfigCache config;
    private final RunOrders orders;
    private final Intake intake;
    private final Outbox outbox;
    private final Census census;
    private final Map<String, UUID> projectsByTopic = new ConcurrentHashMap<>();

    TaskConsumer(ConfigCache config, RunOrders orders, Intake intake, Outbox outbox, Census census) {
        this.config = config;
        this.orders = orders;
        this.intake = intake;
        this.outbox = outbox;
        this.census = census;
    }

    boolean wantsMoreOf(String topic) {
        UUID project = projectsByTopic.get(topic);
        return project == null || !census.isFull(project, true);
    }

    /**
     * Never fails. A partition's tasks are stored one by one, in their order, which decides both the order within a session
     * and which of two tasks with one id is the first.
     */
    Uni<Void> consume(ConsumerRecords<String, byte[]> records) {
        List<ConsumerRecord<String, byte[]>> all = new ArrayList<>();
        records.forEach(all::add);
        return Intake.inOrderBy(record -> new TopicPartition(record.topic(), record.partition()), all, this::take);
    }

    // What is skipped has no project, and so nowhere to be rejected to.
    private Uni<Void> take(ConsumerRecord<String, byte[]> record) {
        String name = record.topic().substring(Topics.TASKS_PREFIX.length());
        return Failures.<Void>outlast(
                        "store a task", () -> config.project(name).chain(project -> take(project, record)))
                .onFailure()
                .invoke(failure ->
                        LOG.warnf("Skipped offset %d of %s: %s", record.offset(), record.topic(), failure.getMessage()))
                .onFailure()
                .recoverWithNull();
    }

    private Uni<Void> take(ProjectHead project, ConsumerRecord<String, byte[]> record) {
        projectsByTopic.put(record.topic(), project.id());
        TaskRecord task;
        try {
            task = TaskRecord.read(record.value(), record.headers());
        } catch (ProblemException unreadable) {
            return reject(project, record, null, unreadable);
        }
        return accept(project, task, TraceParent.parse(TaskRecord.header(record.headers(), TraceParent.HEADER)))
                .onFailure(failure -> !Failures.mayPass(failure))
                .recoverWithUni(failure -> reject(project, record, task, failure));
    }

    private Uni<Void> accept(ProjectHead project, TaskRecord task, @Nullable TraceParent trace) {
        return config.live(project)
                .chain(spec -> spec.kafka() != null
                        ? place(project, TaskRights.in(project, spec), task)
                        : place(project, Caller.task(project.id(), Set.of()), task)
                                .map(order -> order.onlyAsRepeat(TaskRights.CLOSED)))
                .chain(order -> intake.accept(
                        Arrival.of(
                                order.tracedAt(trace),
                                new Arrival.ReplyTo(resultTopic(project), requireNonNull(task.id()), null)),
                        stored -> {
                            if (stored.repeat()) {
                                outbox.relay();
                            }
                        }));
    }

    private Uni<RunOrder> place(ProjectHead project, Caller caller, TaskRecord task) {
        return orders.place(project, caller, task.request(), task.idempotencyKey());
    }

    private Uni<Void> reject(
            ProjectHead project, ConsumerRecord<String, byte[]> record, @Nullable TaskRecord task, Throwable cause) {
        TaskResults.Rejection rejection = TaskResults.Rejection.of(record, task, Problems.of(cause));
        return outbox.add(project.id(), ResultCarrier.NAME, resultTopic(project), rejection.id(), rejection);
    }

    private static String resultTopic(ProjectHead project) {
        return Topics.RESULTS_PREFIX + project.name();
    }
}
