package io.rookery.gateway.console;

import io.rookery.contracts.http.ProblemException;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.UniHelper;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;

/** The files that the console's build has put on the class path, each read and compressed once. */
@Singleton
public class BuiltFiles {
    private final Vertx vertx;
    private final Map<String, BuiltFile> known = new ConcurrentHashMap<>();

    public record BuiltFile(Buffer plain, Buffer gzipped) {}

    BuiltFiles(Vertx vertx) {
        this.vertx = vertx;
    }

    /** Fails with a 404 problem. {@code path} must have no dot segments. */
    public Uni<BuiltFile> named(String path) {
        BuiltFile file = known.get(path);
        return file != null
                ? Uni.createFrom().item(file)
                : UniHelper.toUni(vertx.executeBlocking(() -> read(path), false))
                        .invoke(found -> known.put(path, found));
    }

    private static BuiltFile read(String path) throws IOException {
        try (InputStream file = Thread.currentThread().getContextClassLoader().getResourceAsStream("console" + path)) {
            if (file == null) {
                throw ProblemException.notFound("file");
            }
            byte[] plain = file.readAllBytes();
            ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
            try (OutputStream compressor = new GZIPOutputStream(gzipped)) {
                compressor.write(plain);
            }
            return new BuiltFile(Buffer.buffer(plain), Buffer.buffer(gzipped.toByteArray()));
        }
    }
}
