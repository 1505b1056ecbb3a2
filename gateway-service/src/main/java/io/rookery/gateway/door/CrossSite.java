package io.rookery.gateway.door;

import io.quarkus.runtime.Startup;
import io.rookery.contracts.http.ProblemException;
import io.rookery.gateway.signin.PublicAddress;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** What the pages of other sites may do: call from listed origins with a credential of their own, and nothing else. */
@Startup
@Singleton
public class CrossSite {
    private static final Set<HttpMethod> READS = Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);

    private final PublicAddress address;
    private final Set<String> origins;

    CrossSite(PublicAddress address, @ConfigProperty(name = "rookery.cors-origins") Optional<List<String>> origins) {
        this.address = address;
        this.origins = origins.orElse(List.of()).stream()
                .map(origin -> PublicAddress.origin("ROOKERY_CORS_ORIGINS", origin))
                .collect(Collectors.toSet());
    }

    /**
     * For credentials that a browser adds of its own accord. Browsers say where a write comes from, and no page can
     * change what they say; a request that says nothing is a program's.
     */
    public void refuseForeignWrite(HttpServerRequest request) {
        if (saysWhereFrom(request)) {
            requireOwnWrite(request);
        }
    }

    /** Refuses every page but Rookery's own and those of the listed origins, whatever credential it has. */
    public void refuseUnlisted(HttpServerRequest request) {
        String origin = request.getHeader("Origin");
        if (origin != null && !origins.contains(origin) && !origin.equals(address.of(request))) {
            throw new ProblemException(403, "origin_not_allowed", "This origin is not in ROOKERY_CORS_ORIGINS.");
        }
    }

    /** For the session's cookie, which only browsers have. */
    void requireOwnWrite(HttpServerRequest request) {
        if (!isOwn(request) && !READS.contains(request.method())) {
            throw new ProblemException(
                    403,
                    "cross_site",
                    "A browser's sign-in changes things only from Rookery's own pages. Send Authorization: Bearer.");
        }
    }

    /** Whether one of Rookery's own pages has sent it. */
    boolean isOwn(HttpServerRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        return site == null ? address.of(request).equals(request.getHeader("Origin")) : site.equals("same-origin");
    }

    /** Adds the headers of CORS. True if the request was a listed origin's preflight, which is then answered. */
    boolean answers(HttpServerRequest request) {
        if (origins.isEmpty()) {
            return false;
        }
        MultiMap headers = request.response().headers().add("Vary", "Origin");
        String origin = request.getHeader("Origin");
        if (origin == null || !origins.contains(origin)) {
            return false;
        }
        // Never Allow-Credentials: a listed site may call with what it holds, not with its visitor's cookie.
        headers.set("Access-Control-Allow-Origin", origin)
                .set("Access-Control-Expose-Headers", "ETag, Location, Retry-After, WWW-Authenticate");
        if (!request.method().equals(HttpMethod.OPTIONS)
                || request.getHeader("Access-Control-Request-Method") == null) {
            return false;
        }
        headers.set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
                .set("Access-Control-Allow-Headers", request.headers().getAll("Access-Control-Request-Headers"))
                .set("Access-Control-Max-Age", "600");
        request.response().setStatusCode(204).end();
        return true;
    }

    private static boolean saysWhereFrom(HttpServerRequest request) {
        return request.getHeader("Sec-Fetch-Site") != null || request.getHeader("Origin") != null;
    }
}
