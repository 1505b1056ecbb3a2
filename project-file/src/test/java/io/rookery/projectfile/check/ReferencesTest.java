package io.rookery.projectfile.check;

import static io.rookery.projectfile.check.Reading.errors;
import static io.rookery.projectfile.check.Reading.refusal;
import static io.rookery.projectfile.check.Reading.warnings;
import static io.rookery.projectfile.check.Reading.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.http.Fault;
import io.rookery.contracts.http.Problem;
import io.rookery.projectfile.text.Placeholders;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReferencesTest {

    @Test
    void variablesAreFilledOnceAndPinnedWhileTheDocumentKeepsThem() {
        ProjectFile file = yaml("""
                toolServers: {crm: {url: "${var:URL}/mcp"}}
                agents: {a: {instruction: "${var:TONE}"}}
                """, Map.of("URL", "http://crm", "TONE", "$1 \\ ${var:URL}", "UNUSED", "x"));

        assertThat(file.spec().toolServer("crm").url()).isEqualTo("http://crm/mcp");
        assertThat(file.spec().agent("a").instruction()).isEqualTo("$1 \\ ${var:URL}");
        assertThat(file.variables()).containsOnlyKeys("URL", "TONE");
        assertThat(file.document().at("/toolServers/crm/url").asText()).isEqualTo("${var:URL}/mcp");
    }

    @Test
    void anUnsetVariableIsTheOnlyErrorAtItsPlace() {
        Problem problem = refusal(() -> yaml(
                "{toolServers: {crm: {url: '${var:CRM_ULR}'}}, agents: {a: {}}}", Map.of("CRM_URL", "http://crm")));

        assertThat(problem.errors()).singleElement().satisfies(error -> {
            assertThat(error.path()).isEqualTo("toolServers.crm.url");
            assertThat(error.message()).contains("CRM_ULR is not set", "Did you mean \"CRM_URL\"?");
        });
    }

    @Test
    void secretsStayReferencesAndAnUnsetOneIsAWarning() {
        ProjectFile file = yaml("""
                providers:
                  own: {protocol: openai, baseUrl: "http://own", apiKey: "${secret:KEY}", headers: {X-A: "${secret:KEY}"}}
                toolServers:
                  crm: {url: "http://crm", headers: {Authorization: "Bearer ${secret:LATER}"}}
                agents: {a: {}}
                """);

        assertThat(file.spec().providers().get("own").apiKey()).isEqualTo("${secret:KEY}");
        assertThat(file.warnings()).extracting(Fault::path).containsExactly("toolServers.crm.headers.Authorization");
    }

    @Test
    void secretsAreRefusedWhereAModelOrALogCouldShowThem() {
        assertThat(errors("""
                toolServers:
                  crm:
                    url: http://crm/?key=${secret:KEY}
                    tools: {t: {bind: {headers: {a: "${secret:KEY}"}}}}
                agents:
                  headers: {instruction: "${secret:KEY}"}
                """))
                .containsOnlyKeys(
                        "toolServers.crm.url", "toolServers.crm.tools.t.bind.headers.a", "agents.headers.instruction")
                .allSatisfy((path, message) -> assertThat(message).contains("only in a provider's credentials"));
    }

    @Test
    void aVariableCannotCarryASecretIntoAnInstruction() {
        Problem problem = refusal(() -> yaml("agents: {a: {instruction: '${var:X}'}}", Map.of("X", "${secret:KEY}")));

        assertThat(problem.errors()).extracting(Fault::path).containsExactly("agents.a.instruction");
    }

    @ParameterizedTest
    @ValueSource(strings = {"${OPENAI_API_KEY}", "${env:KEY}", "${secrets:KEY}", "${secret: KEY}"})
    void aKeyThatOnlyLooksLikeAReferenceIsAnError(String key) {
        String file = "{agents: {a: {}}, providers: {p: {protocol: openai, baseUrl: 'http://p', apiKey: '%s'}}}";

        assertThat(errors(file.replace("%s", key))).containsOnlyKeys("providers.p.apiKey");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Look at {repo}.     | {repo} stays as text.
            Hello {usr.name}    | Did you mean "{user.name}"?
            Hello { user.name } | Did you mean "{user.name}"?
            Hello {user_name}   | Did you mean "{user.name}"?
            Use ${vars:TONE}    | looks like a reference
            """)
    void warnsOfBracesThatWillNotBeFilled(String instruction, String warning) {
        assertThat(warnings("agents: {a: {instruction: '" + instruction + "'}}").get("agents.a.instruction"))
                .contains(warning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{user.name} {context.order.id}", "\\{user.name}", "{\"a\": {\"b\": 1}}", "echo ${HOME} {}"})
    void isQuietAboutPlaceholdersAndPlainBraces(String instruction) {
        assertThat(warnings("agents: {a: {instruction: '" + instruction + "'}}"))
                .isEmpty();
    }

    @Test
    void warnsOfAPlaceholderWhereNoneIsFilled() {
        assertThat(
                        warnings(
                                "{agents: {a: {description: '{user.id}'}}, toolServers: {s: {url: 'http://s', headers: {X-User: '{user.id}'}}}}"))
                .containsOnlyKeys("agents.a.description");
    }

    @Test
    void aToolSetHasOnlyToolsThatNeedNoAgentAndANameOfItsOwn() {
        assertThat(Reading.errors(
                        "{agents: {a: {}}, toolSets: {a: {tools: [calculator]}, b: {tools: [ask_user, crm]}}}"))
                .containsOnlyKeys("toolSets.a", "toolSets.b.tools[0]", "toolSets.b.tools[1]");
    }

    @Test
    void placeholdersAreFilledInOnePassAndABackslashEscapes() {
        String filled = Placeholders.fill("{user.id} \\{user.id} {repo}", Set.of(), name -> "{context.x} $1");

        assertThat(filled).isEqualTo("{context.x} $1 {user.id} {repo}");
    }
}
