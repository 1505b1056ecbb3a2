package io.rookery.runtime.intake;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.json.Json;
import io.rookery.contracts.kafka.Topics;
import io.rookery.contracts.run.Command;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.contracts.run.RunUpdate;
import io.rookery.kit.database.Failures;
import io.rookery.kit.http.Problems;
import io.rookery.runtime.host.Sessions;
import io.rookery.runtime.run.Updates;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Reads {@code rookery.commands}. It only stores and wakes, so no model or tool can hold up a partition. */
@Singleton
class CommandConsumer {
    private static final Logger LOG = Logger.getLogger(CommandConsumer.class);

    private final Intake intake;
    private final Sessions sessions;
    private final Updates updates;

    CommandConsumer(Intake intake, Sessions sessions, Updates updates) {
        this.intake = intake;
        this.sessions = sessions;
        this.updates = updates;
    }

    // Must never fail: that would end the channel.
    @Incoming("commands")
    @NonBlocking
    Uni<Void> consume(ConsumerRecords<String, byte[]> records) {
        List<Command.StartRun> starts = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : records) {
            try {
                Command command = Json.read(record.value(), Command.class);
                UUID session = requireNonNull(command.session());
                if (command instanceof Command.StartRun start) {
                    requireNonNull(start.order().run());
                    starts.add(start);
                } else {
                    sessions.wakeHere(session);
                }
            } catch (RuntimeException e) {
                LOG.warnf(
                        "Skipped an unreadable command at offset %d of partition %d",
                        record.offset(), record.partition());
            }
        }
        return Intake.inOrderBy(Command::session, starts, this::start);
    }

    private Uni<Void> start(Command.StartRun command) {
        UUID run = command.order().run();
        return Failures.outlast(
                        "store a run",
                        () -> intake.accept(
                                Arrival.of(command.order(), null),
                                stored -> updates.send(
                                        run,
                                        new RunUpdate.Accepted(
                                                command.receipt(),
                                                brief(stored.row().run()),
                                                stored.repeat()))))
                .onFailure()
                .invoke(failure -> updates.send(run, new RunUpdate.Refused(command.receipt(), Problems.of(failure))))
                .onFailure()
                .recoverWithNull();
    }

    // A repeat may find a run whose output is too large for the topic. The gateway asks for a repeat's progress anyway.
    private static Run brief(Run run) {
        if (run.status() == RunStatus.QUEUED || Json.bytes(run).length < Topics.MAX_PAYLOAD_BYTES / 2) {
            return run;
        }
        return new Run(
                run.id(),
                run.session(),
                run.agent(),
                run.title(),
                run.revision(),
                RunStatus.RUNNING,
                null,
                run.usage(),
                List.of(),
                null,
                run.metadata(),
                run.createdAt(),
                null,
                null);
    }
}
