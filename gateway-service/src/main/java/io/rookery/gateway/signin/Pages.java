package io.rookery.gateway.signin;

import io.rookery.contracts.http.Problem;
import io.rookery.contracts.tool.ConnectionSteps;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The few plain pages of signing in and out, and of connecting an account. They run no script and load nothing. */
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

    static String toConnect(ConnectionSteps.Departure departure) {
        return """
                <p>Connect your account at <b>%s</b>? The agents of the project <b>%s</b> will use it when they work for <b>%s</b>.</p>
                <p>If that is not you, close this page.</p>
                """.formatted(escape(departure.server()), escape(departure.project()), escape(departure.user()))
                + link(departure.url(), "Continue to " + escape(departure.url().split("[/?]", -1)[2]));
    }

    static String toConfirm(ConnectionSteps.Arrival arrival) {
        return """
                <p>To finish, answer with this code where you were asked to connect. It is good for 15 minutes.</p>
                <h2><code>%s</code></h2>
                <p>It lets <b>%s</b> use your account at <b>%s</b>. Give it to nobody else.</p>
                """.formatted(arrival.code(), escape(arrival.user()), escape(arrival.server()));
    }

    /** A route whose failure is a page too. */
    static io.vertx.core.Handler<RoutingContext> route(
            Function<RoutingContext, Uni<?>> route, UnaryOperator<String> refusal) {
        return request -> Uni.createFrom()
                .<Object>deferred(() -> route.apply(request))
                .subscribe()
                .with(done -> {}, failure -> {
                    Problem problem = Problems.of(failure);
                    send(request, problem.status(), refusal.apply(problem.detail()));
                });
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

    static String alert(String text) {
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
