package io.rookery.config.gate;

import io.rookery.contracts.eval.GateVerdict;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

@Entity
@Table(name = "gate_verdict")
public class KeptVerdict {

    @Id
    UUID id;

    UUID projectId;
    int revision;

    /** A {@link GateVerdict} in JSON. */
    String verdict;

    protected KeptVerdict() {}

    KeptVerdict(UUID projectId, GateVerdict verdict) {
        this.id = idOf(projectId, verdict);
        this.projectId = projectId;
        this.revision = verdict.revision();
        this.verdict = Json.write(verdict);
    }

    static UUID idOf(UUID project, GateVerdict verdict) {
        return Digests.derivedId("verdict", project.toString(), verdict.suite(), Integer.toString(verdict.revision()));
    }

    GateVerdict read() {
        return Json.read(verdict, GateVerdict.class);
    }
}
