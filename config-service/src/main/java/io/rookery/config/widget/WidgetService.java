package io.rookery.config.widget;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.rookery.config.audit.AuditLog;
import io.rookery.config.project.Changes;
import io.rookery.config.project.Project;
import io.rookery.config.project.Projects;
import io.rookery.config.revision.Revisions;
import io.rookery.config.setting.SigningSecrets;
import io.rookery.config.widget.WidgetRevocation.WidgetCredential;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Secrets;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.widget.WidgetSettings;
import io.rookery.contracts.widget.WidgetTerms;
import io.rookery.kit.http.Paging;
import io.rookery.projectfile.spec.ProjectSpec;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;

/** What a project's owners do with its widgets. */
@Singleton
class WidgetService {
    private static final int MAX_PER_PROJECT = 50;
    private static final String SECRET_PREFIX = "wss_";
    private static final String MANAGE = "manage widgets";

    private final Projects projects;
    private final Revisions revisions;
    private final Widgets widgets;
    private final SigningSecrets secrets;
    private final Changes changes;
    private final AuditLog audit;

    WidgetService(
            Projects projects,
            Revisions revisions,
            Widgets widgets,
            SigningSecrets secrets,
            Changes changes,
            AuditLog audit) {
        this.projects = projects;
        this.revisions = revisions;
        this.widgets = widgets;
        this.secrets = secrets;
        this.changes = changes;
        this.audit = audit;
    }

    Uni<WidgetView> create(Caller caller, String projectName, WidgetRequest request) {
        String name = requireNonNullElse(request.name(), "");
        String adminKey = Secrets.generate(WidgetTerms.ADMIN_PREFIX);
        String secret = Secrets.generate(SECRET_PREFIX);
        return asOwner(
                caller,
                projectName,
                project -> settingsOf(project, name, request)
                        .call(() -> checkRoom(project, name))
                        .chain(settings -> widgets.persist(new Widget(
                                project.id(), name, settings, Secrets.generate(WidgetTerms.PUBLIC_PREFIX), adminKey)))
                        .call(widget -> secrets.set(project.id(), widget.id, secret))
                        .call(widget -> audit.append(widget.record(caller, "widget.created")))
                        .map(widget -> WidgetView.of(widget, adminKey, secret)));
    }

    Uni<Page<WidgetView>> list(Caller caller, String projectName, Paging paging) {
        return Panache.withSession(() -> projects.enter(caller, projectName)
                        .invoke(() -> caller.requireOwner(MANAGE))
                        .chain(project -> widgets.of(project.id(), paging)))
                .map(rows -> paging.page(rows, row -> row.name, WidgetView::of));
    }

    Uni<WidgetView> update(Caller caller, String projectName, String name, WidgetRequest request) {
        return asOwner(
                caller,
                projectName,
                project -> widgets.named(project.id(), name)
                        .call(widget -> settingsOf(project, name, request).invoke(widget::configure))
                        .call(widget -> audit.append(widget.record(caller, "widget.changed")))
                        .map(WidgetView::of));
    }

    Uni<WidgetView> revoke(Caller caller, String projectName, String name, WidgetRevocation revocation) {
        return asOwner(
                caller,
                projectName,
                project -> widgets.named(project.id(), name).chain(widget -> {
                    WidgetCredential credential = revocation.credential();
                    if (credential == null) {
                        throw ProblemException.invalid("credential is missing. It is key, adminKey or signingSecret.");
                    }
                    AuditRecord record = AuditRecord.of(caller, project.id(), "widget.revoked", name)
                            .with("credential", Json.MAPPER.convertValue(credential, String.class));
                    return replace(widget, credential).call(() -> audit.append(record));
                }));
    }

    Uni<Void> delete(Caller caller, String projectName, String name) {
        return asOwner(
                caller,
                projectName,
                project -> widgets.named(project.id(), name)
                        .call(widget -> secrets.delete(project.id(), widget.id))
                        .call(widgets::delete)
                        .chain(widget -> audit.append(widget.record(caller, "widget.deleted"))));
    }

    private Uni<WidgetView> replace(Widget widget, WidgetCredential credential) {
        return switch (credential) {
            case KEY -> {
                widget.usePublicKey(Secrets.generate(WidgetTerms.PUBLIC_PREFIX));
                yield Uni.createFrom().item(WidgetView.of(widget));
            }
            case ADMIN_KEY -> {
                String key = Secrets.generate(WidgetTerms.ADMIN_PREFIX);
                widget.useAdminKey(key);
                yield Uni.createFrom().item(WidgetView.of(widget, key, null));
            }
            case SIGNING_SECRET -> {
                String secret = Secrets.generate(SECRET_PREFIX);
                yield secrets.set(widget.projectId, widget.id, secret).replaceWith(WidgetView.of(widget, null, secret));
            }
        };
    }

    private <T> Uni<T> asOwner(Caller caller, String projectName, Function<Project, Uni<T>> change) {
        return changes.commit(() -> projects.lock(caller, projectName), project -> {
            caller.requireOwner(MANAGE);
            return change.apply(project);
        });
    }

    private Uni<WidgetSettings> settingsOf(Project project, String name, WidgetRequest request) {
        return revisions
                .numbered(project.id(), project.head().liveRevision().number())
                .map(revision -> request.settingsFor(name, Json.read(revision.spec(), ProjectSpec.class)));
    }

    private Uni<List<Widget>> checkRoom(Project project, String name) {
        return widgets.list("projectId", project.id()).invoke(others -> {
            if (others.stream().anyMatch(other -> other.name.equals(name))) {
                WidgetRequest.refuse(List.of(new Fault("name", "The project has a widget of this name already.")));
            }
            if (others.size() >= MAX_PER_PROJECT) {
                throw new ProblemException(
                        409, "limit_reached", "A project may have " + MAX_PER_PROJECT + " widgets. Delete one first.");
            }
        });
    }
}
