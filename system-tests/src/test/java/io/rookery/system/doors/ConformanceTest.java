package io.rookery.system.doors;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.system.support.NodeTests;
import io.rookery.system.support.Programs;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import io.rookery.system.support.ToolServer;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** MCP's own conformance suite against a published set, whose server has the tools that the scenarios ask for. */
class ConformanceTest {

    private static final String FILE = """
            toolServers:
              fixtures:
                url: "%s"
                tools:
                  test_input_required_result_elicitation: {approval: required}
                  test_input_required_result_tampered_state: {approval: required}
            toolSets: {published: {tools: [fixtures]}}
            agents: {desk: {}}
            """;

    private static final String RICH_SCHEMA = """
            {"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object", "additionalProperties": false,
             "$defs": {"address": {"$anchor": "addressDef", "type": "object"}},
             "properties": {"address": {"$ref": "#/$defs/address"}, "contactMethod": {}, "phone": {}, "email": {}},
             "allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
             "if": {"properties": {"contactMethod": {"const": "phone"}}},
             "then": {"required": ["phone"]}, "else": {"required": ["email"]}}""";

    private static final Map<String, ?> TEXT = Map.of("type", "text", "text", "Words");
    private static final Map<String, ?> IMAGE = Map.of("type", "image", "mimeType", "image/png", "data", "AAECAwQF");
    private static final Map<String, ?> AUDIO = Map.of("type", "audio", "mimeType", "audio/wav", "data", "AAECAwQF");
    private static final Map<String, ?> RESOURCE = Map.of(
            "type", "resource", "resource", Map.of("uri", "test://note", "mimeType", "text/plain", "text", "A note"));

    @AutoClose
    private final ToolServer fixtures = new ToolServer()
            .tool("test_simple_text", call -> "Words")
            .tool("test_image_content", call -> resultOf(IMAGE))
            .tool("test_audio_content", call -> resultOf(AUDIO))
            .tool("test_embedded_resource", call -> resultOf(RESOURCE))
            .tool("test_multiple_content_types", call -> resultOf(TEXT, IMAGE, RESOURCE))
            .tool("test_error_handling", call -> {
                throw new IllegalStateException("It always fails");
            })
            .tool("test_tool_with_progress", call -> "Done")
            .tool("test_logging_tool", call -> "Done")
            .tool("test_streaming_elicitation", call -> "Done")
            .tool("test_input_required_result_elicitation", call -> "Done")
            .tool("test_input_required_result_tampered_state", call -> "Done")
            .tool("json_schema_2020_12_tool", RICH_SCHEMA, Map.of(), call -> "Done");

    @AutoClose
    private final ScriptedModel model = ScriptedModel.echoing();

    @Test
    void theScenariosThatApplyPassInBothRevisions() {
        String node = System.getenv().getOrDefault("CONFORMANCE_NODE", "node");
        String major = Programs.run("", new ProcessBuilder(node, "-p", "parseInt(process.versions.node)"))
                .output();
        if (Integer.parseInt(major.strip()) < 22) {
            Programs.skipWithout("Node 22");
        }
        TestProject project = TestProject.create(model, FILE.formatted(fixtures.url()));

        NodeTests.run(
                "conformance.test.js",
                Map.of(
                        "MCP_URL",
                        Stack.shared().url() + "/mcp/" + project.name() + "/published",
                        "ROOKERY_KEY",
                        project.key("ann"),
                        "CONFORMANCE_NODE",
                        node,
                        "PATH",
                        System.getenv("PATH")));
    }

    private static JsonNode resultOf(Object... content) {
        return Json.MAPPER.valueToTree(Map.of("content", content));
    }
}
