package io.rookery.runtime.model;

import java.util.List;

/**
 * A tool whose schema a model's provider cannot be told in full. It is offered all the same.
 *
 * @param losses what the schema that is sent does not say
 */
public record ToolWarning(String tool, String model, List<String> losses) {}
