package io.rookery.bridge.connection;

import io.rookery.bridge.oauth.Authority;
import io.rookery.bridge.oauth.ClientTokens;
import io.rookery.bridge.remote.Access;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.bridge.server.ProjectServers.Configured;
import io.rookery.contracts.identity.Caller;
import io.rookery.projectfile.spec.AuthSpec;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a caller's way into a server, with whichever token its {@code auth} asks for. */
@Singleton
public class Credentials {
    private final ClientTokens clientTokens;
    private final UserTokens userTokens;

    Credentials(ClientTokens clientTokens, UserTokens userTokens) {
        this.clientTokens = clientTokens;
        this.userTokens = userTokens;
    }

    /** Does the work, and once more with a new token if the server refuses the first. Can fail with {@link NotConnected}. */
    public <T> Uni<T> using(Configured found, Caller caller, Function<Access, Uni<T>> work) {
        Authority authority = found.authority();
        if (authority == null) {
            return work.apply(new Access(found.server(), caller.principal(), null));
        }
        Function<Access.Token, Uni<T>> attempt =
                token -> work.apply(new Access(found.server(), caller.principal(), token));
        return tokenOf(authority, caller, null)
                .chain(token -> attempt.apply(token)
                        .onFailure(ServerFailure::isUnauthorized)
                        .recoverWithUni(
                                () -> tokenOf(authority, caller, token.value()).chain(attempt::apply)))
                .onFailure(failure ->
                        authority.settings().type() == AuthSpec.Type.USER && ServerFailure.isUnauthorized(failure))
                .transform(failure -> new NotConnected(authority));
    }

    private Uni<Access.Token> tokenOf(Authority authority, Caller caller, @Nullable String rejected) {
        return switch (authority.settings().type()) {
            case CLIENT -> clientTokens.of(authority, rejected);
            case USER -> userTokens.connected(authority, caller, rejected);
            case EXCHANGE -> userTokens.exchanged(authority, caller, rejected);
        };
    }
}
