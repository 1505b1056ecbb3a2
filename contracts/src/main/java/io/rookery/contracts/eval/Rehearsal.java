package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes a run one that touches nothing real and waits for nobody.
 *
 * @param liveTools which calls are made when no recording answers them
 * @param source the session whose words it is given, with which its own session is deleted
 */
public record Rehearsal(
        List<RecordedCall> recordings,
        LiveTools liveTools,
        @Nullable UUID source) {

    public enum LiveTools {
        @JsonProperty("none")
        NONE,
        @JsonProperty("readOnly")
        READ_ONLY,
        @JsonProperty("all")
        ALL
    }
}
