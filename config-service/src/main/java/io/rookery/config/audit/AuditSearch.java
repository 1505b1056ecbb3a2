package io.rookery.config.audit;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.rookery.config.project.Projects;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Row;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the audit record for those who may. */
@Singleton
public class AuditSearch {
    private final Projects projects;
    private final Pool database;

    AuditSearch(Projects projects, Pool database) {
        this.projects = projects;
        this.database = database;
    }

    Uni<Page<AuditEntry>> inProject(Caller caller, String name, AuditFilter filter) {
        return Panache.withSession(() -> projects.enter(caller, name)).chain(project -> {
            if (!caller.isOwner() && !caller.isReviewer()) {
                throw new ProblemException(
                        403, "forbidden", "To read the audit record you need the role owner or reviewer.");
            }
            return find(new AuditQuery(filter).inProject(project.id()));
        });
    }

    Uni<Page<AuditEntry>> everywhere(Caller caller, @Nullable String project, AuditFilter filter) {
        caller.requireAdministrator("read the whole audit record");
        return find(new AuditQuery(filter).inProjectsNamed(project));
    }

    /** For a caller whose right to this actor's data has been checked. */
    public Uni<Page<AuditEntry>> actsOf(UUID project, String actor, @Nullable String cursor) {
        AuditFilter filter = new AuditFilter();
        filter.cursor = cursor;
        return find(new AuditQuery(filter).inProject(project).by(actor));
    }

    private Uni<Page<AuditEntry>> find(AuditQuery query) {
        return database.preparedQuery(query.sql())
                .mapping(AuditSearch::entry)
                .execute(query.arguments())
                .map(rows -> {
                    List<AuditEntry> entries = new ArrayList<>();
                    rows.forEach(entries::add);
                    return query.paging().page(entries, AuditQuery::keyOf, Function.identity());
                });
    }

    private static AuditEntry entry(Row row) {
        Map<String, String> details = new LinkedHashMap<>();
        Json.read(row.getString("details"), JsonNode.class)
                .forEachEntry((name, value) -> details.put(name, value.asText()));
        return new AuditEntry(
                row.getUUID("id"),
                row.getOffsetDateTime("at").toInstant(),
                row.getString("name"),
                row.getUUID("project"),
                row.getString("actor"),
                row.getString("action"),
                row.getString("target"),
                details);
    }
}
