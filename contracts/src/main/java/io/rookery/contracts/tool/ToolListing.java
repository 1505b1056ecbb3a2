package io.rookery.contracts.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.config.RevisionRef;
import java.util.List;

/** The tools that a server offers now. */
public record ToolListing(List<Tool> tools) {
    public record Tool(String name, String description, ObjectNode inputSchema) {}

    /** Where the bridge gives it. */
    public static String pathOf(RevisionRef revision, String server) {
        return "/acting/projects/%s/revisions/%d/servers/%s/tools"
                .formatted(revision.project(), revision.number(), server);
    }
}
