package io.rookery.config.gate;

import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.rookery.config.project.Project;
import io.rookery.contracts.eval.GateTerms;
import io.rookery.contracts.eval.GateVerdict;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What stands between a project's revisions and going live. Whoever writes holds the project's lock. */
@ApplicationScoped
public class Gates implements PanacheRepositoryBase<Gate, UUID> {

    /** Of a range of revisions. */
    public static final class History {
        private final Project project;
        private final List<Gate> gates;
        private final List<GateVerdict> verdicts;
        private final List<Integer> released;

        private History(Project project, List<Gate> gates, List<GateVerdict> verdicts, List<Integer> released) {
            this.project = project;
            this.gates = gates;
            this.verdicts = verdicts;
            this.released = released;
        }

        public boolean wasLive(int revision) {
            return released.contains(revision);
        }

        /** Empty for a revision that has been live: going back is always allowed. */
        public List<GateStanding> standingsOf(int revision, boolean automatic) {
            return gates.stream()
                    .filter(gate -> !wasLive(revision))
                    .map(gate -> GateStanding.of(gate.terms(), verdictOf(gate, revision), project.live(), automatic))
                    .toList();
        }

        private @Nullable GateVerdict verdictOf(Gate gate, int revision) {
            return verdicts.stream()
                    .filter(verdict ->
                            verdict.revision() == revision && verdict.suite().equals(gate.suite))
                    .findFirst()
                    .orElse(null);
        }
    }

    public Uni<History> historyOf(Project project, int first, int last) {
        return list("projectId = ?1 and rule <> ?2 order by suite", project.id(), GateTerms.Rule.NONE)
                .chain(gates -> between("from KeptVerdict", KeptVerdict.class, project, first, last)
                        .map(kept -> kept.stream().map(KeptVerdict::read).toList())
                        .chain(verdicts -> between("select revision from Release", Integer.class, project, first, last)
                                .map(released -> new History(project, gates, verdicts, released))));
    }

    public Uni<List<GateStanding>> blocking(Project project, int revision, boolean automatic) {
        return historyOf(project, revision, revision)
                .map(history -> history.standingsOf(revision, automatic).stream()
                        .filter(GateStanding::blocks)
                        .toList());
    }

    public Uni<Void> noteRelease(Project project, int revision) {
        return between("select revision from Release", Integer.class, project, revision, revision)
                .chain(known -> known.isEmpty()
                        ? getSession().chain(session -> session.persist(new Release(project.id(), revision)))
                        : Uni.createFrom().voidItem());
    }

    /** Word of an older version than the known one changes nothing. */
    public Uni<Void> put(Project project, GateTerms terms) {
        return findById(Gate.idOf(project.id(), terms.suite()))
                .chain(known -> known != null && known.version >= terms.version()
                        ? Uni.createFrom().voidItem()
                        : store(new Gate(project.id(), terms)));
    }

    /** Neither does the verdict of a run that began before that of the known one. */
    public Uni<Void> put(Project project, GateVerdict verdict) {
        return getSession()
                .chain(session -> session.find(KeptVerdict.class, KeptVerdict.idOf(project.id(), verdict)))
                .chain(known -> known != null && known.read().startedAt().isAfter(verdict.startedAt())
                        ? Uni.createFrom().voidItem()
                        : store(new KeptVerdict(project.id(), verdict)));
    }

    private Uni<Void> store(Object row) {
        return getSession().chain(session -> session.merge(row).chain(session::flush));
    }

    private <T> Uni<List<T>> between(String select, Class<T> type, Project project, int first, int last) {
        return getSession()
                .chain(session -> session.createSelectionQuery(
                                select + " where projectId = ?1 and revision between ?2 and ?3", type)
                        .setParameter(1, project.id())
                        .setParameter(2, first)
                        .setParameter(3, last)
                        .getResultList());
    }
}
