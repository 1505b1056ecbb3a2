package io.rookery.runtime.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import io.rookery.kit.http.StrictJson;
import io.rookery.kit.run.RunOrders;
import io.rookery.projectfile.spec.TriggerSpec;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What makes a trigger fire: a tick, a delivery or a record.
 *
 * @param id the task's, which its results carry
 * @param identity what the run's id is derived from
 * @param fingerprint tells a repeat from something else with the same identity
 * @param values what a template is filled from
 */
record Occasion(String id, String identity, String fingerprint, ObjectNode values) {
    static final int MAX_BYTES = 1024 * 1024;

    static Occasion ofTick(Instant tick, TriggerSpec.Cron cron) {
        ZonedDateTime local = tick.atZone(ZoneId.of(cron.timeZone()));
        ObjectNode values = Json.object();
        values.putObject(TriggerSpec.TICK)
                .put("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(local))
                .put("date", local.toLocalDate().toString());
        return new Occasion(tick.toString(), tick.toString(), "tick", values);
    }

    /** Throws a 4xx problem if the body is not of the format. */
    static Occasion ofDelivery(String id, byte[] body, TriggerSpec.Webhook webhook) {
        return of(id, id, valuesOf(body, webhook.format()));
    }

    /** Throws a 4xx problem if the value is not of the format, or gives no id. */
    static Occasion ofRecord(ConsumerRecord<byte[], byte[]> record, TriggerSpec.Kafka kafka) {
        ObjectNode values = valuesOf(record.value(), kafka.format());
        textOf(record.key()).ifPresent(key -> values.put(TriggerSpec.KEY, key));
        ObjectNode headers = values.putObject(TriggerSpec.HEADERS);
        record.headers().forEach(header -> textOf(header.value()).ifPresent(text -> headers.put(header.key(), text)));
        if (kafka.id() == null) {
            // A topic that is deleted and made again counts its offsets anew.
            return of(placeOf(record), placeOf(record) + " at " + record.timestamp(), values);
        }
        String id = Template.idOf(kafka.id(), values);
        return of(id, id, values);
    }

    static String placeOf(ConsumerRecord<?, ?> record) {
        return record.partition() + "-" + record.offset();
    }

    private static Occasion of(String id, String identity, ObjectNode values) {
        return new Occasion(id, identity, RunOrders.digestOf(values.path(TriggerSpec.VALUE)), values);
    }

    private static ObjectNode valuesOf(byte[] bytes, TriggerSpec.Format format) {
        if (bytes.length > MAX_BYTES) {
            throw ProblemException.tooLarge("The value is larger than 1 MiB.");
        }
        JsonNode value = switch (format) {
            case JSON -> StrictJson.parseValue(bytes);
            case TEXT ->
                TextNode.valueOf(
                        textOf(bytes).orElseThrow(() -> ProblemException.invalid("The value is not text in UTF-8.")));
        };
        if (value.isMissingNode()) {
            throw ProblemException.invalid("The value is empty.");
        }
        return Json.object().set(TriggerSpec.VALUE, value);
    }

    // Strictly, or two binary keys could become one id.
    private static Optional<String> textOf(byte @Nullable [] bytes) {
        try {
            return bytes == null
                    ? Optional.empty()
                    : Optional.of(
                            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }
}
