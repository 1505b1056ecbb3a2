package io.rookery.launcher.login;

import java.io.IOException;

/** A key or a bearer token. Ask before each call, because a login's token is renewed. */
public interface Credential {
    String current() throws IOException;
}
