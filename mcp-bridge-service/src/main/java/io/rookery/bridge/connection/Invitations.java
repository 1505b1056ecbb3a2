package io.rookery.bridge.connection;

import static java.util.Objects.requireNonNull;

import io.rookery.bridge.oauth.Authority;
import io.rookery.bridge.oauth.Grant;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.config.RevisionRef;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Secrets;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.tool.ConnectionSteps;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.InputReply;
import io.rookery.contracts.tool.Resumption;
import io.rookery.kit.audit.Audit;
import io.rookery.projectfile.spec.AuthSpec;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The links with which users connect. A link can be passed on, so following it proves nothing of who did. Unless its own
 * user is signed in in that browser, the tokens wait here until that user gives the code that the browser was shown.
 */
@Singleton
public class Invitations {
    private static final String ASK = "connection";
    private static final String PURPOSE = "pending connection";
    private static final String WHERE = " where project = $1 and owner = $2 and server = $3";

    /** No vowels, so that it spells no word; no digits, so that no guardrail takes it for a number to redact. */
    private static final String LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

    private static final Pattern CODE = Pattern.compile("\\b([" + LETTERS + "]{4})[ -]?([" + LETTERS + "]{4})\\b");
    private static final Duration CODE_LIFE = Duration.ofMinutes(15);

    private static final String INVITE = """
            insert into invitations (project, owner, server, id, user_name, revision, expires_at)
            values ($1, $2, $3, $4, $5, $6, now() + interval '7 days')
            on conflict (project, owner, server) do update set user_name = $5, revision = $6, expires_at = excluded.expires_at
            returning id""";

    private static final String TRY = "update invitations set tries = tries + 1" + WHERE
            + " and pending is not null and tries < 5 returning pending";

    private final Pool database;
    private final Vault vault;
    private final ConnectionRows connections;
    private final Clients clients;
    private final Audit audit;
    private final SecureRandom random = new SecureRandom();

    record Invitation(Holding holding, String user, RevisionRef revision) {}

    record Pending(String binding, Grant grant, String code, Instant until) {}

    Invitations(Pool database, Vault vault, ConnectionRows connections, Clients clients, Audit audit) {
        this.database = database;
        this.vault = vault;
        this.connections = connections;
        this.clients = clients;
        this.audit = audit;
    }

    /** What a call asks of a user who is not connected. {@code again} if the user has just answered the same. */
    public Uni<InputNeed> needOf(Authority authority, RevisionRef revision, Caller caller, boolean again) {
        String server = authority.server();
        if (authority.settings().type() == AuthSpec.Type.EXCHANGE) {
            return Uni.createFrom()
                    .item(need(
                            "Your sign-in for " + server
                                    + " has run out. Answer anything to renew it. If you are asked again, sign out and in first.",
                            null));
        }
        String message = (again ? "That has not worked yet. " : "") + "Connect your account at " + server
                + " with the link. Then answer with the code that you are shown, or with \"done\" if there is none.";
        return linkFor(authority, revision, caller).map(link -> need(message, link));
    }

    /** Takes the code in a reply to {@link #needOf}, if there is one. */
    public Uni<Boolean> confirmBy(@Nullable InputReply reply, Authority authority, Caller caller) {
        return isAnswered(reply)
                ? confirm(
                        Holding.of(authority, caller),
                        requireNonNull(requireNonNull(reply).responses().get(ASK))
                                .words())
                : Uni.createFrom().item(false);
    }

    public static boolean isAnswered(@Nullable InputReply reply) {
        return reply != null
                && reply.resumption() instanceof Resumption.Anew
                && reply.responses().containsKey(ASK);
    }

    Uni<String> linkFor(Authority authority, RevisionRef revision, Caller caller) {
        String prefix = clients.publicUrl() + ConnectionSteps.LINK;
        // People choose their own names, so the one that they cannot choose is shown too.
        String user = caller.attributes().containsKey("name")
                ? caller.attribute("name") + " (" + caller.attributes().getOrDefault("email", caller.id()) + ")"
                : caller.id();
        return database.preparedQuery(INVITE)
                .execute(Holding.of(authority, caller)
                        .parameters()
                        .addString(Secrets.generate(""))
                        .addString(StorableText.of(user))
                        .addInteger(revision.number()))
                .map(rows -> prefix + rows.iterator().next().getString("id"));
    }

    Uni<Invitation> find(String id) {
        return database.preparedQuery(
                        "select project, owner, server, user_name, revision from invitations where id = $1 and expires_at > now()")
                .execute(Tuple.of(StorableText.of(id)))
                .map(rows -> rows.stream()
                        .findFirst()
                        .map(row -> new Invitation(
                                new Holding(row.getUUID("project"), row.getString("owner"), row.getString("server")),
                                row.getString("user_name"),
                                new RevisionRef(row.getUUID("project"), row.getInteger("revision"))))
                        .orElseThrow(() ->
                                new ProblemException(404, "not_found", "This link has been used or has expired.")));
    }

    /** Gives the code with which the user claims the tokens. */
    Uni<String> hold(Holding holding, String binding, Grant grant) {
        String code = random.ints(8, 0, LETTERS.length())
                .mapToObj(index -> LETTERS.substring(index, index + 1))
                .collect(Collectors.joining());
        Pending pending = new Pending(binding, grant, code, Instant.now().plus(CODE_LIFE));
        return vault.of(holding.project())
                .chain(key -> database.preparedQuery("update invitations set pending = $4, tries = 0" + WHERE)
                        .execute(holding.parameters().addString(key.sealJson(holding.place(PURPOSE), pending))))
                .replaceWith(code.substring(0, 4) + "-" + code.substring(4));
    }

    /** Whether the words hold the code, in which case the connection is made. */
    Uni<Boolean> confirm(Holding holding, String words) {
        Matcher code = CODE.matcher(words.toUpperCase(Locale.ROOT));
        if (!code.find()) {
            return Uni.createFrom().item(false);
        }
        return vault.of(holding.project())
                .chain(key -> database.preparedQuery(TRY)
                        .execute(holding.parameters())
                        .map(rows -> rows.stream()
                                .findFirst()
                                .flatMap(row ->
                                        key.openJson(holding.place(PURPOSE), row.getString("pending"), Pending.class))))
                .chain(found -> found.filter(pending -> pending.code().equals(code.group(1) + code.group(2))
                                && Instant.now().isBefore(pending.until()))
                        .map(pending -> connect(holding, pending.binding(), pending.grant()))
                        .orElseGet(() -> Uni.createFrom().item(false)));
    }

    Uni<Boolean> connect(Holding holding, String binding, Grant grant) {
        return connections
                .put(holding, binding, grant, false)
                .call(() -> database.preparedQuery("delete from invitations" + WHERE)
                        .execute(holding.parameters()))
                .invoke(() -> audit.note(new AuditRecord(
                        UUID.randomUUID(),
                        Instant.now(),
                        holding.project(),
                        holding.principal(),
                        "connection.made",
                        holding.server(),
                        Map.of())));
    }

    private static InputNeed need(String message, @Nullable String link) {
        return new InputNeed(
                new Resumption.Anew(), List.of(new InputNeed.Ask(ASK, InputNeed.Mode.CONNECTION, message, null, link)));
    }
}
