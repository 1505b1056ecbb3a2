package io.rookery.gateway.agui;

import io.rookery.contracts.http.ProblemException;
import io.rookery.kit.http.Ids;
import java.util.UUID;

/**
 * All that any gateway needs to go on after an interrupt. It grants nothing: the runtime checks whose run it is.
 *
 * @param lastEvent the last of the run's events that the client has been told of
 * @param lastSaid stands for the user's last message, so that a newer one is noticed
 */
record InterruptId(UUID run, int lastEvent, UUID request, String lastSaid) {

    static InterruptId parse(String text) {
        String[] parts = text.split(":", -1);
        if (parts.length != 4 || !parts[1].matches("\\d{1,9}")) {
            throw ProblemException.invalid("interruptId must be the id of an interrupt of this thread.");
        }
        return new InterruptId(
                Ids.parse(parts[0], "run"), Integer.parseInt(parts[1]), Ids.parse(parts[2], "request"), parts[3]);
    }

    String text() {
        return run + ":" + lastEvent + ":" + request + ":" + lastSaid;
    }
}
