package io.rookery.system.doors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.Api;
import io.rookery.system.support.Stack;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class DescriptionTest {
    private final Stack stack = Stack.shared();

    @Test
    void oneDocumentDescribesThePublicRoutesOfAllServices() {
        JsonNode document = stack.admin().get("/q/openapi").expect(200).json();

        JsonNode paths = document.required("paths");
        assertThat(paths.fieldNames())
                .toIterable()
                .noneMatch(path -> path.matches("/(acting|internal)/.*"))
                .contains("/api/v1/chat", "/api/v1/projects/{project}/keys", "/api/v1/projects/{project}/sessions");
        assertThat(paths.required("/api/v1/projects/{project}/runs").fieldNames())
                .toIterable()
                .contains("get", "post");
        assertThat(document.at("/components/securitySchemes/bearer/scheme").asText())
                .isEqualTo("bearer");
        assertThat(paths.findValuesAsText("operationId")).doesNotHaveDuplicates();
        assertThat(document.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
    }

    @Test
    void aBrowserOpensSwaggerUiWithTheKeyAsItsPasswordWhichOpensNothingElse() {
        String pair = Base64.getEncoder().encodeToString(("anyone:" + stack.adminKey()).getBytes(UTF_8));
        Api browser = stack.anonymous().with("Authorization", "Basic " + pair);

        assertThat(stack.anonymous().get("/q/swagger-ui").expect(401).header("WWW-Authenticate"))
                .startsWith("Basic ");
        assertThat(browser.get("/q/swagger-ui/").expect(200).body())
                .contains("url: '/q/openapi'", "validatorUrl: 'none'");
        browser.get("/q/swagger-ui/swagger-ui-bundle.js").expect(200);
        browser.get("/q/openapi").expect(200);
        browser.get("/api/v1/projects").problem(401);
    }
}
