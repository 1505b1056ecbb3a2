package io.rookery.gateway.door;

import io.rookery.contracts.json.Json;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;

/** For routes that may also stream, and so declare no type. */
public final class JsonAnswers {
    private JsonAnswers() {}

    public static Response ok(Object body) {
        return of(200, body).build();
    }

    public static Response.ResponseBuilder of(int status, Object body) {
        return Response.status(status).type(MediaType.APPLICATION_JSON_TYPE).entity(Json.bytes(body));
    }
}
