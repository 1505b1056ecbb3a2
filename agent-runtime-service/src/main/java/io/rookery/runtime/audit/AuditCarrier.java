package io.rookery.runtime.audit;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.kafka.Topics;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.database.Statement;
import io.rookery.runtime.outbox.Attempt;
import io.rookery.runtime.outbox.Carrier;
import io.rookery.runtime.outbox.Parcel;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** Takes audit records out through the outbox, so that a record is committed with the change that it tells of. */
@Singleton
public class AuditCarrier implements Carrier {
    public static final String NAME = "audit";

    private final Audit audit;

    AuditCarrier(Audit audit) {
        this.audit = audit;
    }

    /** Adds a project's record to the statement, if its part {@code source} has a row. */
    public static Statement addTo(Statement statement, String source, AuditRecord record) {
        return statement.with(
                "audited",
                """
                insert into outbox (project, partition, carrier, destination, payload)
                select ?, ?, ?, ?, ?::text::json where exists (select from %s)""".formatted(source),
                requireNonNull(record.project()),
                Topics.partitionOf(record.id()),
                NAME,
                Topics.AUDIT,
                Json.write(record));
    }

    @Override
    public String name() {
        return NAME;
    }

    // The first goes alone, so that an absent broker costs one wait and not one for each row. A failure leaves all of
    // them due, with no limit of tries; the store drops repeats.
    @Override
    public Uni<List<Attempt>> carry(List<Parcel> parcels) {
        return send(parcels.get(0))
                .onItem()
                .transformToMulti(sent -> Multi.createFrom().iterable(parcels.subList(1, parcels.size())))
                .onItem()
                .transformToUniAndMerge(this::send)
                .onItem()
                .ignoreAsUni()
                .replaceWith(parcels.stream().map(Attempt::done).toList());
    }

    private Uni<Void> send(Parcel parcel) {
        return audit.record(Json.read(parcel.payload(), AuditRecord.class));
    }
}
