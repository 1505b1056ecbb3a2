package io.rookery.gateway.signin;

import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The few plain pages of signing in and out. They run no script and load nothing. */
final class Pages {
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'";

    private Pages() {}

    static String form(String returnPath, @Nullable String refusal) {
        return """
                %s<form method="post" action="%s">
                <input type="hidden" name="return" value="%s">
                <label>User <input name="user" value="admin" autocomplete="username" required></label>
                <label>Password <input name="password" type="password" autocomplete="current-password" required autofocus></label>
                <button>Sign in</button>
                </form>
                <p>On a local instance the password is in <code>admin.password</code>, in the data directory.</p>
                """.formatted(refusal == null ? "" : alert(refusal), SignInRoutes.LOGIN, escape(returnPath));
    }

    static String signedOut(Optional<String> providerSignOut) {
        return "<p>You are signed out.</p>" + link(SignInRoutes.LOGIN, "Sign in")
                + providerSignOut
                        .map(url -> link(url, "Sign out at your identity provider too"))
                        .orElse("");
    }

    static String refused(String reason) {
        return alert(reason) + link(SignInRoutes.LOGIN, "Sign in");
    }

    static void send(RoutingContext request, int status, String content) {
        request.response()
                .setStatusCode(status)
                .putHeader("Content-Type", "text/html; charset=utf-8")
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader("Cache-Control", "no-store")
                .end("""
                        <!doctype html>
                        <html lang="en">
                        <meta name="viewport" content="width=device-width, initial-scale=1">
                        <title>Rookery</title>
                        <style>
                        :root { color-scheme: light dark; background: light-dark(#f7f7f8, #101114); color: light-dark(#1b1c20, #e8e9ec) }
                        body { font: 14px/1.5 Inter, system-ui, sans-serif; margin: 0; padding: 16vh 16px }
                        main { max-width: 320px; margin: auto; padding: 28px; border-radius: 12px; background: light-dark(#fff, #17181c); border: 1px solid #8883 }
                        h1 { font-size: 20px; margin: 0 0 20px }
                        label { display: block; margin-bottom: 14px; font-weight: 500 }
                        input, button { box-sizing: border-box; width: 100%%; margin-top: 4px; padding: 8px 10px; font: inherit; border-radius: 6px; border: 1px solid #8888 }
                        button { background: #4f52d3; color: #fff; border: 0; font-weight: 500; cursor: pointer }
                        [role=alert] { color: light-dark(#b42318, #ff9c92) }
                        </style>
                        <main>
                        <h1>Rookery</h1>
                        %s</main>
                        </html>
                        """.formatted(content));
    }

    static void redirect(RoutingContext request, String target) {
        request.response()
                .setStatusCode(303)
                .putHeader("Location", target)
                .putHeader("Cache-Control", "no-store")
                .end();
    }

    private static String alert(String text) {
        return "<p role=\"alert\">" + escape(text) + "</p>\n";
    }

    private static String link(String url, String text) {
        return "<p><a href=\"" + escape(url) + "\">" + text + "</a></p>\n";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
