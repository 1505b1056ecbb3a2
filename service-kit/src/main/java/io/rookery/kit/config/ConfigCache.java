package io.rookery.kit.config;

import io.rookery.contracts.config.ConfigChanged;
import io.rookery.contracts.config.DeletedProjects;
import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.config.ProjectSecrets;
import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.config.Watches;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.identity.Grants;
import io.rookery.contracts.identity.KeyHolder;
import io.rookery.kit.client.Services;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.text.References;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** What config-service knows, from memory: a warm turn makes no call, and an outage stops nothing that is known. */
@Singleton
public class ConfigCache {

    private static final Duration REFRESH = Duration.ofSeconds(30);

    private final Services services;
    private final RefreshingCache<String, KeyHolder> keys;
    private final RefreshingCache<String, ProjectHead> heads;
    private final RefreshingCache<String, Grants> grants;
    private final RefreshingCache<UUID, String> names;
    private final RefreshingCache<RevisionRef, ProjectSpec> revisions;
    private final RefreshingCache<UUID, ProjectSecrets> secrets;

    ConfigCache(Services services) {
        this.services = services;
        keys = new RefreshingCache<>(100_000, REFRESH, digest -> fetch("/keys/" + digest, KeyHolder.class));
        heads = new RefreshingCache<>(10_000, REFRESH, name -> fetch("/heads/" + name, ProjectHead.class));
        grants = new RefreshingCache<>(10_000, REFRESH, name -> fetch("/grants/" + name, Grants.class));
        names = new RefreshingCache<>(
                10_000,
                Duration.ofDays(1),
                id -> fetch("/projects/" + id, ProjectHead.class).map(ProjectHead::name));
        revisions = new RefreshingCache<>(
                1_000,
                Duration.ofDays(1),
                revision -> fetch(
                        "/projects/" + revision.project() + "/revisions/" + revision.number(), ProjectSpec.class));
        secrets = new RefreshingCache<>(
                10_000, REFRESH, project -> fetch("/projects/" + project + "/secrets", ProjectSecrets.class));
    }

    /** Fails with a 404 problem for an unknown key, and a 401 for an expired one. Only the key's digest leaves this process. */
    public Uni<KeyHolder> holderOf(String key) {
        return keys.get(Digests.sha256Hex(key)).invoke(holder -> {
            if (holder.terms().hasExpired(Instant.now())) {
                throw new ProblemException(
                        401,
                        "invalid_key",
                        "The key expired at " + holder.terms().expiresAt() + ".");
            }
        });
    }

    public Uni<ProjectHead> project(String name) {
        return ProjectHead.NAME.matcher(name).matches()
                ? heads.get(name)
                : Uni.createFrom().failure(ProblemException.notFound("project"));
    }

    /** Past the cache, which stays as it is. */
    public Uni<ProjectHead> latest(ProjectHead project) {
        return fetch("/projects/" + project.id(), ProjectHead.class);
    }

    /** Fails with a 404 problem once it is deleted, even if another has taken its name. */
    public Uni<ProjectHead> project(UUID id) {
        return names.get(id).chain(heads::get).invoke(project -> {
            if (!project.id().equals(id)) {
                throw ProblemException.notFound("project");
            }
        });
    }

    /** A project never changes its name, so this may still know one that has been deleted. */
    public Uni<String> nameOf(UUID project) {
        return names.get(project);
    }

    /** The project, if the caller belongs to it. */
    public Uni<ProjectHead> enter(Caller caller, String name) {
        return project(name).invoke(project -> {
            if (!caller.mayEnter(project.id())) {
                throw ProblemException.notFound("project");
            }
        });
    }

    public Uni<Grants> grants(String name) {
        return ProjectHead.NAME.matcher(name).matches()
                ? grants.get(name)
                : Uni.createFrom().failure(ProblemException.notFound("project"));
    }

    public Uni<ProjectSpec> revision(RevisionRef revision) {
        return revisions.get(revision);
    }

    public Uni<ProjectSpec> live(ProjectHead project) {
        return Uni.createFrom().deferred(() -> revision(project.liveRevision()));
    }

    /** Fills the secrets that the texts refer to, or fails with a {@code missing_secret} problem that names one. */
    public Uni<Map<String, String>> withSecrets(UUID project, Map<String, String> texts) {
        if (texts.values().stream().allMatch(text -> References.SECRET.in(text).isEmpty())) {
            return Uni.createFrom().item(texts);
        }
        // A secret that was set a moment ago may have outrun the word of it.
        return secrets.get(project)
                .map(known -> fill(texts, known))
                .onFailure(ProblemException::isRefusal)
                .invoke(() -> secrets.drop(project))
                .onFailure(ProblemException::isRefusal)
                .retry()
                .atMost(1);
    }

    public Uni<DeletedProjects> deletedProjects() {
        return fetch("/deleted-projects", DeletedProjects.class);
    }

    public Uni<Watches> watches() {
        return fetch("/watches", Watches.class);
    }

    public void drop(ConfigChanged change) {
        dropProject(change.name());
        secrets.drop(change.project());
    }

    /** For the gateway, which must see at once a change that it passed on. */
    public void dropProject(String name) {
        heads.drop(name);
        grants.drop(name);
        keys.dropIf(holder -> name.equals(holder.project()));
    }

    private static Map<String, String> fill(Map<String, String> texts, ProjectSecrets secrets) {
        Map<String, String> filled = new LinkedHashMap<>(texts);
        filled.replaceAll((ignored, text) -> References.SECRET.fill(text, name -> {
            String value = secrets.values().get(name);
            if (value == null) {
                throw new ProblemException(
                        422,
                        "missing_secret",
                        "The project has no secret " + name + ". Set it with PUT .../secrets/" + name + ".");
            }
            return value;
        }));
        return filled;
    }

    private <T> Uni<T> fetch(String path, Class<T> type) {
        return services.config().get(Caller.SERVICE, "/internal" + path, type);
    }
}
