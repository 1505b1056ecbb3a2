package io.rookery.runtime.model.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.rookery.contracts.json.Json;
import io.rookery.runtime.model.ToolOffer;
import io.rookery.runtime.model.ToolWarning;
import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.schema.Losses;
import io.rookery.runtime.model.schema.PortableSchema;
import io.rookery.runtime.model.schema.SchemaSubset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Tools with the schemas that one endpoint takes, and a warning for each that has lost something on the way. */
public record FittedTools(List<ToolOffer> tools, List<ToolWarning> warnings) {

    private static final Logger LOG = Logger.getLogger(FittedTools.class);
    private static final int MAX_QUOTED_SCHEMA = 4_000;
    private static final Cache<Map.Entry<UUID, ToolWarning>, Boolean> LOGGED =
            Caffeine.newBuilder().maximumSize(5_000).executor(Runnable::run).build();

    public static FittedTools of(List<ToolOffer> offered, Endpoint endpoint, Dialect dialect) {
        SchemaSubset subset = dialect.toolSchemas(endpoint);
        List<ToolOffer> tools = new ArrayList<>();
        List<ToolWarning> warnings = new ArrayList<>();
        for (ToolOffer tool : offered) {
            Losses inlining = new Losses();
            Losses narrowing = new Losses();
            ObjectNode portable = PortableSchema.of(tool.parameters(), inlining);
            ObjectNode schema = subset.narrow(portable, narrowing);
            String description = tool.description().isBlank() ? tool.name() : tool.description();
            tools.add(new ToolOffer(
                    tool.name(), narrowing.isEmpty() ? description : withSchema(description, portable), schema));
            List<String> losses =
                    Stream.concat(inlining.stream(), narrowing.stream()).toList();
            if (!losses.isEmpty()) {
                warnings.add(new ToolWarning(tool.name(), endpoint.name(), losses));
            }
        }
        return new FittedTools(tools, warnings);
    }

    void logNewWarnings(UUID project) {
        for (ToolWarning warning : warnings) {
            if (LOGGED.asMap().putIfAbsent(Map.entry(project, warning), true) == null) {
                LOG.warnf(
                        "In project %s, the schema of the tool %s cannot be told to %s in full: %s",
                        project, warning.tool(), warning.model(), String.join(" ", warning.losses()));
            }
        }
    }

    /** The model can still read what the provider would refuse as a schema. */
    private static String withSchema(String description, ObjectNode portable) {
        String schema = Json.write(portable);
        return schema.length() > MAX_QUOTED_SCHEMA
                ? description
                : description + "\n\nThe full JSON Schema of its arguments: " + schema;
    }
}
