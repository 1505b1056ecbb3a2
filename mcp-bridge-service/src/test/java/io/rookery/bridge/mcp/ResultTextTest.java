package io.rookery.bridge.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema;
import io.rookery.contracts.json.Json;
import org.junit.jupiter.api.Test;

class ResultTextTest {
    @Test
    void structureThatTheTextAlreadySpellsIsGivenOnce() {
        String text = textOf("""
                {"content": [{"type": "text", "text": "{ \\"total\\": 1.50 }"}], "structuredContent": {"total": 1.50}}""");

        assertThat(text).isEqualTo("{ \"total\": 1.50 }");
    }

    @Test
    void structureFollowsATextThatSaysSomethingElse() {
        String text = textOf("""
                {"content": [{"type": "text", "text": "One invoice"}], "structuredContent": {"paid": null}}""");

        assertThat(text).isEqualTo("One invoice\n{\"paid\":null}");
    }

    @Test
    void resourcesKeepTheirTextAndAddressButNotTheirBytes() {
        String text = textOf("""
                {"content": [
                  {"type": "resource", "resource": {"uri": "file:///a.txt", "text": "Hello"}},
                  {"type": "resource", "resource": {"uri": "file:///b.bin", "blob": "AAECAw=="}},
                  {"type": "resource_link", "name": "c", "uri": "file:///c.txt"},
                  {"type": "audio", "mimeType": "audio/wav", "data": "AAEC"}]}""");

        assertThat(text.lines())
                .containsExactly(
                        "[The resource file:///a.txt:]",
                        "Hello",
                        "[The resource file:///b.bin (4 bytes) is not shown.]",
                        "[A link to c: file:///c.txt]",
                        "[Audio (audio/wav, 3 bytes) is not shown.]");
    }

    @Test
    void anEmptyResultSaysSo() {
        assertThat(textOf("{\"content\": []}")).isEqualTo("[The tool returned no content.]");
    }

    private static String textOf(String result) {
        return ResultText.of(Json.read(result, McpSchema.CallToolResult.class));
    }
}
