package io.rookery.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.rookery.contracts.audit.AuditRecord;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Person;
import io.rookery.contracts.identity.SignIn;
import io.rookery.contracts.json.Json;
import io.rookery.gateway.door.Bodies;
import io.rookery.gateway.door.CrossSite;
import io.rookery.kit.audit.Audit;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Handler;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a browser visits to sign in and out. */
@Singleton
class SignInRoutes {
    static final String PREFIX = "/auth";
    static final String LOGIN = PREFIX + "/login";
    static final String CALLBACK = PREFIX + "/callback";
    static final String LINK = PREFIX + "/link";
    static final String LOGOUT = PREFIX + "/logout";

    private static final String MOVED = "moved";

    private final PublicAddress address;
    private final Provider provider;
    private final People people;
    private final LocalAdministrator local;
    private final Sessions sessions;
    private final Cookies cookies;
    private final CrossSite crossSite;
    private final BrowserTokens browserTokens;
    private final Audit audit;

    SignInRoutes(
            PublicAddress address,
            Provider provider,
            People people,
            LocalAdministrator local,
            Sessions sessions,
            Cookies cookies,
            CrossSite crossSite,
            BrowserTokens browserTokens,
            Audit audit) {
        this.browserTokens = browserTokens;
        this.address = address;
        this.provider = provider;
        this.people = people;
        this.local = local;
        this.sessions = sessions;
        this.cookies = cookies;
        this.crossSite = crossSite;
        this.audit = audit;
    }

    void install(@Observes Router router) {

        router.get(PREFIX + "/provider").handler(this::describeProvider);
        router.post(LOGOUT).handler(page(this::signOut));
        if (provider.isSet()) {
            router.get(LOGIN).handler(page(this::leaveForProvider));
            router.get(CALLBACK).handler(page(this::returnFromProvider));
        } else {
            router.get(LOGIN).handler(request -> Pages.send(request, 200, Pages.form(returnPathOf(request), null)));
            router.post(LOGIN).handler(page(this::checkForm));
            router.get(LINK).handler(page(this::followLink));
        }
    }

    private void describeProvider(RoutingContext request) {
        provider.forDevices()
                .ifPresentOrElse(
                        found -> request.response()
                                .putHeader("Content-Type", "application/json")
                                .end(Json.write(found)),
                        () -> Problems.send(request, Problem.of(404, "no_provider", "No identity provider is set.")));
    }

    private Uni<?> leaveForProvider(RoutingContext request) {
        // The browser will come back to the public address, and bring only the cookies that were set there. It is moved
        // only once, because a proxy may change the host's name on every request.
        Optional<String> home = address.otherThan(request.request());
        if (home.isPresent() && request.request().getParam(MOVED) == null) {
            Pages.redirect(
                    request,
                    home.get() + LOGIN + "?" + MOVED + "=true&return="
                            + URLEncoder.encode(returnPathOf(request), UTF_8));
            return Uni.createFrom().voidItem();
        }
        cookies.setReturn(request.request(), returnPathOf(request));
        return provider.begin(request).invoke(url -> Pages.redirect(request, url));
    }

    private Uni<?> returnFromProvider(RoutingContext request) {
        return provider.finish(request)
                .chain(arrival -> people.ofBrowser(arrival.profile())
                        .chain(person -> open(request, person, arrival.signOutUrl(), "provider"))
                        .invoke(secret -> browserTokens.keep(request.request(), secret, arrival.tokens())))
                .invoke(() -> Pages.redirect(request, cookies.takeReturn(request.request())));
    }

    private Uni<?> checkForm(RoutingContext request) {
        crossSite.refuseForeignWrite(request.request());
        UnaryOperator<String> field = formOf(request);
        String returnPath = ReturnPath.of(field.apply("return"));
        try {
            local.checkPassword(request.request(), field.apply("user"), field.apply("password"));
        } catch (ProblemException refusal) {
            Pages.send(
                    request,
                    refusal.problem().status(),
                    Pages.form(returnPath, refusal.problem().detail()));
            return Uni.createFrom().voidItem();
        }
        return open(request, null, null, "password").invoke(() -> Pages.redirect(request, returnPath));
    }

    private Uni<?> followLink(RoutingContext request) {
        return local.useLink(request.request(), request.request().getParam("token", ""))
                .chain(() -> open(request, null, null, "link"))
                .invoke(() -> Pages.redirect(request, "/"));
    }

    private Uni<?> signOut(RoutingContext request) {
        crossSite.refuseForeignWrite(request.request());
        return cookies.session(request.request())
                .map(sessions::close)
                .orElseGet(() -> Uni.createFrom().item(Optional.empty()))
                .invoke(closed -> {
                    closed.ifPresent(session -> audit.note(recordOf(session.caller(), "user.signedOut")));
                    cookies.clearSession(request.request());
                    Pages.send(request, 200, Pages.signedOut(closed.map(SignIn::providerSignOut)));
                });
    }

    private Uni<String> open(
            RoutingContext request, @Nullable Person person, @Nullable String signOutUrl, String method) {
        return sessions.open(person, signOutUrl).invoke(secret -> {
            cookies.setSession(request.request(), secret, sessions.life());
            audit.note(recordOf(person == null ? Caller.ADMINISTRATOR : person.caller(), "user.signedIn")
                    .with("method", method));
        });
    }

    private static AuditRecord recordOf(Caller caller, String action) {
        return AuditRecord.of(caller, null, action, caller.id());
    }

    private static String returnPathOf(RoutingContext request) {
        return ReturnPath.of(request.request().getParam("return"));
    }

    private static UnaryOperator<String> formOf(RoutingContext request) {
        try {
            Map<String, List<String>> fields =
                    new QueryStringDecoder(Bodies.of(request).toString(UTF_8), false).parameters();
            return name -> fields.getOrDefault(name, List.of("")).get(0);
        } catch (IllegalArgumentException e) {
            throw ProblemException.invalid("The form is malformed.");
        }
    }

    private static Handler<RoutingContext> page(Function<RoutingContext, Uni<?>> route) {
        return Pages.route(route, Pages::refused);
    }
}
