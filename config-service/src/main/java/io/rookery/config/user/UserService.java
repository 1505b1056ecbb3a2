package io.rookery.config.user;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.rookery.config.audit.AuditLog;
import io.rookery.config.project.Changes;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.config.UserChanged;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Person;
import io.rookery.contracts.identity.Profile;
import io.rookery.kit.http.Ids;
import io.rookery.kit.http.Paging;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes users as they sign in, and lets the administrator manage them. */
@Singleton
public class UserService {
    /** A program signs in with every request, so only a return after this long goes on the audit record. */
    private static final Duration ABSENCE = Duration.ofHours(1);

    private final Users users;
    private final SignInRows signIns;
    private final Changes changes;
    private final AuditLog audit;

    UserService(Users users, SignInRows signIns, Changes changes, AuditLog audit) {
        this.users = users;
        this.signIns = signIns;
        this.changes = changes;
        this.audit = audit;
    }

    Uni<Person> admit(Profile profile, boolean byToken) {
        return Panache.withTransaction(() -> users.lockOrCreate(profile).chain(user -> visit(user, profile, byToken)));
    }

    Uni<Page<UserView>> list(Caller caller, @Nullable String email, Paging paging) {
        caller.requireAdministrator("manage users");
        return Panache.withSession(() -> users.page(email, paging))
                .map(rows -> paging.page(rows, User::id, UserView::of));
    }

    Uni<UserView> get(Caller caller, String id) {
        caller.requireAdministrator("manage users");
        return Panache.withSession(() -> users.withId(Ids.parse(id, "user"))).map(UserView::of);
    }

    Uni<UserView> change(Caller caller, String id, UserChange change) {
        caller.requireAdministrator("manage users");
        return Panache.withTransaction(() -> users.lock(Ids.parse(id, "user"))
                        .call(user -> apply(change, user))
                        .call(user -> audit.append(recordOf(caller, "user.changed", user.id)
                                .with("administrator", Boolean.toString(user.administrator))
                                .with("disabled", Boolean.toString(user.disabled)))))
                .call(user -> changes.announce(new UserChanged(user.id)))
                .map(UserView::of);
    }

    Uni<Void> delete(Caller caller, String id) {
        caller.requireAdministrator("manage users");
        UUID user = Ids.parse(id, "user");
        return Panache.withTransaction(() -> users.lock(user)
                        .chain(users::delete)
                        .call(() -> audit.append(recordOf(caller, "user.deleted", user))))
                .call(() -> changes.announce(new UserChanged(user)));
    }

    private Uni<?> apply(UserChange change, User user) {
        user.administrator = requireNonNullElse(change.administrator(), user.administrator);
        user.disabled = requireNonNullElse(change.disabled(), user.disabled);
        // A stolen cookie must not come back to life when its user is enabled again.
        return user.disabled
                ? signIns.delete("userId", user.id)
                : Uni.createFrom().voidItem();
    }

    private Uni<Person> visit(User user, Profile profile, boolean byToken) {
        if (user.disabled) {
            throw new ProblemException(403, "user_disabled", "The administrator has disabled this user.");
        }
        Instant now = Instant.now();
        Instant before = user.lastSeenAt;
        user.seenAs(profile, now);
        Person person = new Person(user.id, user.name, user.email, profile.groups(), user.administrator);
        Uni<Person> admitted = Uni.createFrom().item(person);
        if (before == null) {
            admitted = admitted.call(() -> audit.append(recordOf(person.caller(), "user.created", user.id)));
        }
        if (byToken && (before == null || before.plus(ABSENCE).isBefore(now))) {
            admitted = admitted.call(() -> audit.append(
                    recordOf(person.caller(), "user.signedIn", user.id).with("method", "token")));
        }
        return admitted;
    }

    private static AuditRecord recordOf(Caller actor, String action, UUID user) {
        return AuditRecord.of(actor, null, action, user.toString());
    }
}
