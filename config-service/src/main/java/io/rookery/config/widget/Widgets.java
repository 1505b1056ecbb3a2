package io.rookery.config.widget;

import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.StorableText;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.UUID;

@ApplicationScoped
class Widgets implements PanacheRepositoryBase<Widget, UUID> {
    Uni<Widget> named(UUID project, String name) {
        return one("widget", "projectId = ?1 and name = ?2", project, StorableText.of(name));
    }

    Uni<Widget> withId(UUID project, UUID id) {
        return one("widget", "projectId = ?1 and id = ?2", project, id);
    }

    Uni<Widget> withDigest(String digest) {
        return one("key", "keyDigest = ?1 or adminDigest = ?1", StorableText.of(digest));
    }

    Uni<List<Widget>> of(UUID project, Paging paging) {
        return find("projectId = ?1 and name > ?2 order by name", project, paging.start(name -> name, ""))
                .range(0, paging.rowsToRead() - 1)
                .list();
    }

    private Uni<Widget> one(String sought, String query, Object... parameters) {
        return find(query, parameters)
                .firstResult()
                .onItem()
                .ifNull()
                .failWith(() -> ProblemException.notFound(sought));
    }
}
