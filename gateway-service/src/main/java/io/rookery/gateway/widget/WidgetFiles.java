package io.rookery.gateway.widget;

import io.rookery.contracts.http.ProblemException;
import io.rookery.gateway.console.Site;
import io.rookery.gateway.door.WidgetDoor;
import io.rookery.kit.config.ConfigCache;
import io.rookery.kit.http.Problems;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Serves the widget's loader, its frame and its admin page. */
@Singleton
class WidgetFiles {
    /** The loader keeps its address from one release to the next. */
    private static final String BRIEFLY = "public, max-age=300";

    /** Without a key that holds, the frame can do nothing but tell its visitor so, on whichever site they are. */
    private static final String ANY_SITE = "*";

    private final Site site;
    private final ConfigCache config;

    WidgetFiles(Site site, ConfigCache config) {
        this.site = site;
        this.config = config;
    }

    void install(@Observes Router router) {
        router.route().method(HttpMethod.GET).method(HttpMethod.HEAD).order(0).handler(this::route);
    }

    private void route(RoutingContext request) {
        switch (request.normalizedPath()) {
            case "/widget.js" -> site.sendAsset(request, "/widget.js", BRIEFLY);
            case "/widget/admin" -> site.sendPage(request, "/widget-admin.html", "'none'");
            case "/widget/frame" ->
                ancestors(request)
                        .subscribe()
                        .with(
                                ancestors -> site.sendPage(request, "/widget-frame.html", ancestors),
                                failure -> Problems.send(request, Problems.of(failure)));
            default -> request.next();
        }
    }

    private Uni<String> ancestors(RoutingContext request) {
        // Anything more in the query could make the page read another key than the one whose origins it was given.
        Optional<String> key = WidgetDoor.keyInQuery(request.request())
                .filter(found -> request.request().query().equals("key=" + found));
        if (key.isEmpty()) {
            return Uni.createFrom()
                    .failure(
                            ProblemException.invalid("The frame's address ends with ?key= and a widget's public key."));
        }
        return config.holderOf(key.get())
                .map(holder -> holder.terms().widget())
                .map(widget -> widget == null
                        ? "'none'"
                        : ("'self' " + String.join(" ", widget.settings().origins())).strip())
                .onFailure(ProblemException::isNotFound)
                .recoverWithItem(ANY_SITE);
    }
}
