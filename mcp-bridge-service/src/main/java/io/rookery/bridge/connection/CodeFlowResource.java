package io.rookery.bridge.connection;

import static java.util.Objects.requireNonNullElse;

import io.rookery.bridge.connection.Invitations.Invitation;
import io.rookery.bridge.oauth.Authority;
import io.rookery.bridge.oauth.AuthorizationServer;
import io.rookery.bridge.oauth.Client;
import io.rookery.bridge.oauth.Discovery;
import io.rookery.bridge.oauth.Grant;
import io.rookery.bridge.oauth.OAuth;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.bridge.server.ProjectServers;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.identity.Secrets;
import io.rookery.contracts.tool.ConnectionSteps;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.crypto.Sealer;
import io.rookery.kit.http.Forms;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** OAuth's code flow with PKCE. The gateway meets the browser, and says who is signed in there. */
@Path("/internal/code-flows")
@Consumes(MediaType.APPLICATION_JSON)
public class CodeFlowResource {
    private static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(30);

    private final Invitations invitations;
    private final ProjectServers servers;
    private final Discovery discovery;
    private final Clients clients;
    private final OAuth oauth;
    private final Vault vault;
    private final ConfigCache config;

    /**
     * Travels sealed in {@code state}, so that a flow needs no row and any replica can end it.
     *
     * @param route tells where the code is to be sent, which must not change in between
     */
    record Flow(String verifier, boolean byOwner, UUID route, long until) {}

    /** All that both halves of a flow need. */
    private record Setting(
            String id,
            Invitation invitation,
            String project,
            Authority authority,
            AuthorizationServer server,
            Client client,
            Sealer key) {
        UUID route() {
            return Digests.derivedId(authority.binding(), server.tokenUrl(), client.id());
        }

        boolean isOwner(@Nullable Caller visitor) {
            return visitor != null && invitation.holding().owner().equals(Holding.ownerOf(visitor));
        }

        ConnectionSteps.Arrival arrival(@Nullable String code) {
            return new ConnectionSteps.Arrival(project, authority.server(), invitation.user(), code);
        }
    }

    CodeFlowResource(
            Invitations invitations,
            ProjectServers servers,
            Discovery discovery,
            Clients clients,
            OAuth oauth,
            Vault vault,
            ConfigCache config) {
        this.invitations = invitations;
        this.servers = servers;
        this.discovery = discovery;
        this.clients = clients;
        this.oauth = oauth;
        this.vault = vault;
        this.config = config;
    }

    @POST
    @Path("visits")
    @Operation(hidden = true)
    public Uni<ConnectionSteps.Departure> begin(ConnectionSteps.Visit visit) {
        return explained(settingOf(visit.invitation())
                .map(setting -> new ConnectionSteps.Departure(
                        setting.project(),
                        setting.authority().server(),
                        setting.invitation().user(),
                        authorizationUrl(setting, setting.isOwner(visit.visitor())))));
    }

    @POST
    @Path("returns")
    @Operation(hidden = true)
    public Uni<ConnectionSteps.Arrival> finish(ConnectionSteps.Return back) {
        String[] parts = back.state().split("\\.", 2);
        return explained(settingOf(parts[0]).chain(setting -> {
            Flow flow = setting.key()
                    .openJson(setting.id(), parts[parts.length - 1], Flow.class)
                    .filter(opened -> opened.route().equals(setting.route())
                            && Instant.now().getEpochSecond() < opened.until())
                    .orElseThrow(() -> ProblemException.invalid(
                            "This took too long, or the server's settings have changed. Open the link again."));
            requireIssuer(setting.server(), back.issuer());
            return oauth.forCode(
                            setting.server().endpointFor(setting.client()), back.code(), flow.verifier(), redirect())
                    .onFailure()
                    .call(failure -> clients.forgetIfRefused(setting.authority().project(), setting.client(), failure))
                    // Both ends must be the user's own, or somebody could slip them an account that is not theirs.
                    .chain(grant -> keep(setting, grant, flow.byOwner() && setting.isOwner(back.visitor())));
        }));
    }

    private Uni<ConnectionSteps.Arrival> keep(Setting setting, Grant grant, boolean byOwner) {
        Holding holding = setting.invitation().holding();
        return byOwner
                ? invitations
                        .connect(holding, setting.authority().binding(), grant)
                        .replaceWith(setting.arrival(null))
                : invitations
                        .hold(holding, setting.authority().binding(), grant)
                        .map(setting::arrival);
    }

    private Uni<Setting> settingOf(String id) {
        return invitations
                .find(id)
                .chain(invitation -> servers.toConnect(
                                invitation.revision(), invitation.holding().server())
                        .chain(authority -> discovery
                                .of(authority)
                                .chain(server -> Uni.combine()
                                        .all()
                                        .unis(
                                                config.project(authority.project()),
                                                clients.toward(server, authority),
                                                vault.of(authority.project()))
                                        .with((project, client, key) -> new Setting(
                                                id, invitation, project.name(), authority, server, client, key)))));
    }

    private String authorizationUrl(Setting setting, boolean byOwner) {
        AuthorizationServer server = setting.server();
        String url = server.authorizationUrl();
        if (url == null || !server.takesPkce()) {
            throw ServerFailure.notRun("its authorization server does not offer the code flow with PKCE");
        }
        Flow flow = new Flow(
                Secrets.generate(""),
                byOwner,
                setting.route(),
                Instant.now().plus(TIME_TO_SIGN_IN).getEpochSecond());
        byte[] challenge = HexFormat.of().parseHex(Digests.sha256Hex(flow.verifier()));
        return url
                + (url.contains("?") ? "&" : "?")
                + Forms.encode(Map.of(
                        "response_type", "code",
                        "client_id", setting.client().id(),
                        "redirect_uri", redirect(),
                        "scope", String.join(" ", server.scopes()),
                        "resource", requireNonNullElse(server.resource(), ""),
                        "state", setting.id() + "." + setting.key().sealJson(setting.id(), flow),
                        "code_challenge",
                                Base64.getUrlEncoder().withoutPadding().encodeToString(challenge),
                        "code_challenge_method", "S256"));
    }

    /** A code from another issuer must not be shown to this one's token endpoint (RFC 9207). */
    private static void requireIssuer(AuthorizationServer server, @Nullable String named) {
        if (named == null ? server.namesItself() : server.issuer() != null && !named.equals(server.issuer())) {
            throw ProblemException.invalid("The answer is not from the server that was asked.");
        }
    }

    private String redirect() {
        return clients.publicUrl() + ConnectionSteps.CALLBACK;
    }

    private static <T> Uni<T> explained(Uni<T> work) {
        return work.onFailure(failure -> failure instanceof ServerFailure || failure instanceof OAuth.Refused)
                .transform(failure -> new ProblemException(
                        424, "tool_server_failed", "The server cannot be connected: " + failure.getMessage() + "."));
    }
}
