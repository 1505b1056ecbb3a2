package io.rookery.config.gate;

import io.rookery.contracts.eval.GateTerms;
import io.rookery.contracts.identity.Digests;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

/** A suite, as far as releases depend on it. */
@Entity
@Table(name = "gate")
public class Gate {

    @Id
    UUID id;

    UUID projectId;
    String suite;
    int version;

    @jakarta.persistence.Enumerated(jakarta.persistence.EnumType.STRING)
    GateTerms.Rule rule;

    protected Gate() {}

    Gate(UUID projectId, GateTerms terms) {
        this.id = idOf(projectId, terms.suite());
        this.projectId = projectId;
        this.suite = terms.suite();
        this.version = terms.version();
        this.rule = terms.rule();
    }

    static UUID idOf(UUID project, String suite) {
        return Digests.derivedId("gate", project.toString(), suite);
    }

    GateTerms terms() {
        return new GateTerms(suite, version, rule);
    }
}
