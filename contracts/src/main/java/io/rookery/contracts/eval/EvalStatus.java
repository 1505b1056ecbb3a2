package io.rookery.contracts.eval;

import com.fasterxml.jackson.annotation.JsonProperty;

public enum EvalStatus {
    @JsonProperty("running")
    RUNNING,
    @JsonProperty("completed")
    COMPLETED,
    @JsonProperty("cancelled")
    CANCELLED
}
