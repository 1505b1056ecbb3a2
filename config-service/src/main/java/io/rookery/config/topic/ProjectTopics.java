package io.rookery.config.topic;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.rookery.config.project.Projects;
import io.rookery.config.project.Tombstones;
import io.rookery.contracts.kafka.TopicPlan;
import io.rookery.contracts.kafka.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.logging.Logger;

/** Brings the task and result topics in line with the projects. */
@Singleton
public class ProjectTopics {
    private static final Logger LOG = Logger.getLogger(ProjectTopics.class);

    private static final String DELAYED =
            "Kafka did not create the project's topics just now. They will follow as soon as it does.";

    private final Projects projects;
    private final Tombstones tombstones;
    private final Broker broker;

    ProjectTopics(Projects projects, Tombstones tombstones, Broker broker) {
        this.projects = projects;
        this.tombstones = tombstones;
        this.broker = broker;
    }

    /** For a request whose change is committed. It gives the reason if {@link TopicKeeper} will have to finish the work. */
    public Uni<Optional<String>> trySettle(String project) {
        // Asking first keeps requests from sitting on database connections while the broker is away.
        return broker.topicNames()
                .chain(() -> settle(project))
                .replaceWith(Optional.<String>empty())
                .onFailure()
                .recoverWithItem(failure -> {
                    LOG.warnf("The topics of %s have to wait: %s", project, failure.toString());
                    return Optional.of(failure instanceof TopicsAmiss ? String.valueOf(failure.getMessage()) : DELAYED);
                });
    }

    /** The projects that lack a topic, and the deleted ones that may still have one. */
    Uni<Set<String>> unsettled(Set<String> existingTopics) {
        return Panache.withSession(() -> tombstones
                .namesWithTopicsLeft()
                .chain(deleted -> projects.namesTakingTasks().map(open -> {
                    Set<String> names = new LinkedHashSet<>(deleted);
                    open.stream()
                            .filter(name -> lacksTopic(name, existingTopics))
                            .forEach(names::add);
                    return names;
                })));
    }

    /**
     * Removes the topics of an earlier project of this name, then creates those of the present one. The lock is on the
     * name: without it, a replica that is late with the removal would take the new project's topics.
     */
    Uni<Void> settle(String project) {
        List<TopicPlan> topics = TopicPlan.ofProject(Topics.PREFIX, project);
        Uni<Void> nothing = Uni.createFrom().voidItem();
        return Panache.withTransaction(() -> lockName(project)
                .chain(() -> tombstones.markTopicsRemoved(project))
                .chain(left -> left ? broker.delete(topics) : nothing)
                .chain(() -> projects.takesTasks(project))
                .chain(open -> open ? broker.provide(topics) : nothing));
    }

    private static Uni<Integer> lockName(String project) {
        return Panache.getSession()
                .chain(session -> session.createNativeQuery(
                                "select 1 from pg_advisory_xact_lock(hashtext(?1))", Integer.class)
                        .setParameter(1, Topics.TASKS_PREFIX + project)
                        .getSingleResult());
    }

    private static boolean lacksTopic(String project, Set<String> existingTopics) {
        return TopicPlan.ofProject(Topics.PREFIX, project).stream()
                .anyMatch(plan -> !existingTopics.contains(plan.name()));
    }
}
