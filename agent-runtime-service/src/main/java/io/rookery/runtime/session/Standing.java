package io.rookery.runtime.session;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * What a session carries into its next run.
 *
 * @param agents those through which its conversation has been handed, the one that has it last
 * @param state the answers kept under an {@code outputKey}
 */
public record Standing(List<String> agents, Map<String, JsonNode> state) {}
