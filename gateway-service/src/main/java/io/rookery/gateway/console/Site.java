package io.rookery.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.rookery.gateway.console.BuiltFiles.BuiltFile;
import io.rookery.kit.http.Problems;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.impl.MimeMapping;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.function.Consumer;

/** Sends built files to browsers: pages under a policy that lets them load nothing from elsewhere, and their assets. */
@Singleton
public class Site {
    /** The build writes this wherever a page needs the nonce. */
    private static final String NONCE_MARK = "ROOKERY_NONCE";

    // The nonce is for the style sheets that the editor and the component library make at run time. Scripts have none.
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data:;"
                    + " font-src 'self'; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors %s";

    private final BuiltFiles files;

    Site(BuiltFiles files) {
        this.files = files;
    }

    /** {@code frameAncestors} are the sources, as the policy writes them, whose pages may put this one in a frame. */
    public void sendPage(RoutingContext request, String path, String frameAncestors) {
        String nonce = UUID.randomUUID().toString();
        send(
                request,
                path,
                file -> request.response()
                        .putHeader("Content-Type", "text/html; charset=utf-8")
                        .putHeader("Content-Security-Policy", POLICY.formatted(nonce, frameAncestors))
                        .putHeader("Referrer-Policy", "same-origin")
                        .putHeader("Cache-Control", "no-store")
                        .end(file.plain().toString(UTF_8).replace(NONCE_MARK, nonce)));
    }

    public void sendAsset(RoutingContext request, String path, String cacheControl) {
        boolean takesGzip = requireNonNullElse(request.request().getHeader("Accept-Encoding"), "")
                .contains("gzip");
        send(request, path, file -> {
            HttpServerResponse response = request.response()
                    .putHeader(
                            "Content-Type",
                            requireNonNullElse(MimeMapping.getMimeTypeForFilename(path), "application/octet-stream"))
                    .putHeader("Cache-Control", cacheControl);
            response.headers().add("Vary", "Accept-Encoding");
            if (takesGzip) {
                response.putHeader("Content-Encoding", "gzip");
            }
            response.end(takesGzip ? file.gzipped() : file.plain());
        });
    }

    private void send(RoutingContext request, String path, Consumer<BuiltFile> writer) {
        request.response().putHeader("X-Content-Type-Options", "nosniff");
        files.named(path).subscribe().with(writer, failure -> Problems.send(request, Problems.of(failure)));
    }
}
