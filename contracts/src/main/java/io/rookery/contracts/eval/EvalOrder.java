package io.rookery.contracts.eval;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.config.ProjectHead;
import org.jspecify.annotations.Nullable;

/**
 * An {@link EvalRunRequest} or a {@link ReplayRequest} on its way from the gateway to eval-service.
 *
 * @param project as the gateway knows it, which has seen a save that eval-service may not have heard of yet
 */
public record EvalOrder(ProjectHead project, @Nullable String idempotencyKey, JsonNode request) {}
