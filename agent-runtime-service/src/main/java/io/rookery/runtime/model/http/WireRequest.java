package io.rookery.runtime.model.http;

import java.util.Map;
import java.util.TreeMap;

/**
 * A POST, ready to be sent as often as it takes.
 *
 * @param operators whether the operator chose the address, which is then not guarded
 */
public record WireRequest(String url, Map<String, String> headers, String body, Framing framing, boolean operators) {
    /** How the reply is divided into events. */
    public enum Framing {
        SERVER_SENT_EVENTS,
        JSON_LINES,
        AWS_EVENT_STREAM
    }

    public WireRequest with(Map<String, String> moreHeaders) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(headers);
        all.putAll(moreHeaders);
        return new WireRequest(url, all, body, framing, operators);
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return "WireRequest";
    }
}
