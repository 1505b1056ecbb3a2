package io.rookery.bridge.connection;

import io.rookery.bridge.oauth.Authority;

/** The server wants the user's own credential, and Rookery has none that works. The user can mend that. */
public final class NotConnected extends RuntimeException {
    private final transient Authority authority;

    NotConnected(Authority authority) {
        super("the user is not connected to it", null, false, false);
        this.authority = authority;
    }

    public Authority authority() {
        return authority;
    }
}
