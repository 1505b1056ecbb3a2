package io.rookery.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.gateway.door.Area;
import io.rookery.gateway.door.PublicDoor;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URLEncoder;

/** The console is one page, whichever of its addresses is asked for. */
@Singleton
class ConsoleRoutes {
    /** An asset's name changes with its content. */
    private static final String FOR_GOOD = "public, max-age=31536000, immutable";

    private final Site site;

    ConsoleRoutes(Site site) {
        this.site = site;
    }

    void install(@Observes Router router) {
        router.route().method(HttpMethod.GET).method(HttpMethod.HEAD).order(0).handler(this::route);
    }

    private void route(RoutingContext request) {
        Area area = PublicDoor.areaOf(request);
        if (area == Area.ASSETS) {
            site.sendAsset(request, request.normalizedPath(), FOR_GOOD);
        } else if (area != Area.CONSOLE) {
            request.next();
        } else if (PublicDoor.holderOf(request).isPresent()) {
            site.sendPage(request, "/index.html", "'none'");
        } else {
            String wanted = request.request().uri();
            request.response()
                    .setStatusCode(303)
                    .putHeader(
                            "Location",
                            "/auth/login" + (wanted.equals("/") ? "" : "?return=" + URLEncoder.encode(wanted, UTF_8)))
                    .putHeader("Cache-Control", "no-store")
                    .end();
        }
    }
}
