package io.rookery.config.gate;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** Says that a revision has been live. */
@Entity
@Table(name = "release")
public class Release {

    @Id
    UUID id;

    UUID projectId;
    int revision;

    protected Release() {}

    Release(UUID projectId, int revision) {
        this.id = UUID.randomUUID();
        this.projectId = projectId;
        this.revision = revision;
    }
}
