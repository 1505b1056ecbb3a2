package io.rookery.runtime.core.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.runtime.core.frame.Outcome;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

final class CurrentTime implements BuiltInTool {
    private static final ObjectNode PARAMETERS =
            Parameters.optional("timezone", "An IANA time zone such as Europe/Paris. UTC if left out.");
    private static final DateTimeFormatter FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX (EEEE, VV)", Locale.ENGLISH);

    @Override
    public String description() {
        return "Gives the current date, time and day of the week. For a place, name its time zone.";
    }

    @Override
    public ObjectNode parameters() {
        return PARAMETERS;
    }

    @Override
    public Outcome call(ObjectNode arguments, Instant now) {
        String zone = arguments.path("timezone").asText("").strip();
        try {
            return new Outcome.Result(FORMAT.format(now.atZone(ZoneId.of(zone.isEmpty() ? "UTC" : zone))));
        } catch (DateTimeException e) {
            return new Outcome.Failure(
                    "tool_failed", "\"" + zone + "\" is not a time zone. Use an IANA name such as Europe/Paris.");
        }
    }
}
