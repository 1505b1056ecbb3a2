package io.rookery.gateway.stream;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Server-sent events that leave in one write.
 *
 * @param last whether the stream ends with them
 */
public record EventBatch(List<Event> events, boolean last) {
    /** The data is sent as JSON, which has no raw line breaks and so cannot forge a field. */
    public record Event(@Nullable Integer id, @Nullable String name, Object data) {}

    /** Events with neither id nor name. */
    public static EventBatch ofData(List<?> data, boolean last) {
        return new EventBatch(
                data.stream().map(each -> new Event(null, null, each)).toList(), last);
    }
}
