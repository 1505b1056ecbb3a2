package io.rookery.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.system.support.Api;
import io.rookery.system.support.LoopbackServer;
import io.rookery.system.support.Stack;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each protocol inside the packaged runtime, where LangChain4j runs with Quarkus's JSON codecs. */
class ProtocolsTest {
    private static final String KEY = "key-of-the-project";

    /**
     * A provider's two replies, a signed call of the calculator and then the answer, with single quotes for double.
     *
     * @param signedAt where the next request must have {@code signed}
     */
    record Script(
            String protocol,
            String keyHeader,
            String call,
            String answer,
            String signedAt,
            String signed,
            String resultAt) {
        @Override
        public String toString() {
            return protocol;
        }
    }

    private record Request(String key, JsonNode body) {}

    static List<Script> scripts() {
        return List.of(
                new Script(
                        "openai",
                        "authorization",
                        """
                        data: {'choices':[{'delta':{'reasoning_details':[{'type':'reasoning.encrypted','data':'SIGNED'}]}}]}

                        data: {'choices':[{'delta':{'tool_calls':[{'id':'A','function':{'name':'calculator',
                        data: 'arguments':'{\\'expression\\':\\'6*7\\'}'}}]},'finish_reason':'tool_calls'}]}

                        data: {'usage':{'prompt_tokens':10,'completion_tokens':5}}

                        data: [DONE]
                        """,
                        """
                        data: {'choices':[{'delta':{'content':'It is 42.'},'finish_reason':'stop'}]}

                        data: [DONE]
                        """,
                        "/messages/2/reasoning_details",
                        "[{'type':'reasoning.encrypted','data':'SIGNED'}]",
                        "/messages/3/content"),
                new Script(
                        "responses",
                        "authorization",
                        """
                        data: {'type':'response.output_item.done','output_index':0,
                        data: 'item':{'type':'reasoning','id':'rs_1','summary':[],'encrypted_content':'SIGNED'}}

                        data: {'type':'response.output_item.done','output_index':1,'item':{'type':'function_call',
                        data: 'call_id':'A','name':'calculator','arguments':'{\\'expression\\':\\'6*7\\'}'}}

                        data: {'type':'response.completed','response':{'usage':{'input_tokens':10,'output_tokens':5}}}
                        """,
                        """
                        data: {'type':'response.output_text.delta','output_index':0,'delta':'It is 42.'}

                        data: {'type':'response.completed','response':{'status':'completed'}}
                        """,
                        "/input/1",
                        "{'type':'reasoning','id':'rs_1','summary':[],'encrypted_content':'SIGNED'}",
                        "/input/3/output"),
                new Script(
                        "anthropic",
                        "x-api-key",
                        """
                        data: {'type':'message_start','message':{'usage':{'input_tokens':10}}}

                        data: {'type':'content_block_start','index':0,'content_block':{'type':'thinking','thinking':''}}

                        data: {'type':'content_block_delta','index':0,'delta':{'type':'signature_delta','signature':'SIGNED'}}

                        data: {'type':'content_block_start','index':1,
                        data: 'content_block':{'type':'tool_use','id':'A','name':'calculator','input':{}}}

                        data: {'type':'content_block_delta','index':1,
                        data: 'delta':{'type':'input_json_delta','partial_json':'{\\'expression\\':\\'6*7\\'}'}}

                        data: {'type':'message_delta','delta':{'stop_reason':'tool_use'},'usage':{'output_tokens':5}}

                        data: {'type':'message_stop'}
                        """,
                        """
                        data: {'type':'content_block_start','index':0,'content_block':{'type':'text','text':'It is 42.'}}

                        data: {'type':'message_stop'}
                        """,
                        "/messages/1/content/0",
                        "{'type':'thinking','thinking':'','signature':'SIGNED'}",
                        "/messages/2/content/0/content"),
                new Script(
                        "gemini",
                        "x-goog-api-key",
                        """
                        data: {'candidates':[{'finishReason':'STOP','content':{'parts':[{'thoughtSignature':'SIGNED',
                        data: 'functionCall':{'name':'calculator','args':{'expression':'6*7'}}}]}}],
                        data: 'usageMetadata':{'promptTokenCount':10,'candidatesTokenCount':5}}
                        """,
                        """
                        data: {'candidates':[{'finishReason':'STOP','content':{'parts':[{'text':'It is 42.'}]}}]}
                        """,
                        "/contents/1/parts/0/thoughtSignature",
                        "'SIGNED'",
                        "/contents/2/parts/0/functionResponse/response/output"),
                new Script(
                        "ollama",
                        "authorization",
                        """
                        {'message':{'thinking':'SIGNED'}}
                        {'message':{'tool_calls':[{'function':{'name':'calculator','arguments':{'expression':'6*7'}}}]}}
                        {'done':true,'prompt_eval_count':10,'eval_count':5}
                        """,
                        """
                        {'message':{'content':'It is 42.'},'done':true}
                        """,
                        "/messages/2/thinking",
                        "'SIGNED'",
                        "/messages/3/content"));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void signedReasoningComesBackWithTheToolsResultAndInTheNextTurn(Script script) {
        List<Request> requests = new CopyOnWriteArrayList<>();
        try (LoopbackServer server = new LoopbackServer((request, body) -> {
            requests.add(new Request(request.getHeader(script.keyHeader()), Json.read(body, JsonNode.class)));
            request.response().end(quoted(requests.size() == 1 ? script.call() : script.answer()));
        })) {
            Api project = projectOn(script.protocol(), server);

            Run first =
                    project.post("/runs", Map.of("input", "6 times 7?")).ok().as(Run.class);
            project.post("/runs", Map.of("input", "Sure?", "session", first.session()))
                    .ok();

            assertThat(first.status()).as("%s", first).isEqualTo(RunStatus.COMPLETED);
            assertThat(first.output().asText()).isEqualTo("It is 42.");
            assertThat(first.usage().cost()).isEqualByComparingTo("0.00002");
            assertThat(requests).hasSize(3).allMatch(request -> request.key().endsWith(KEY));
            assertThat(requests.get(0).body().path("tools").findValue("expression"))
                    .isNotNull();
            for (Request later : requests.subList(1, 3)) {
                assertThat(later.body().at(script.signedAt()))
                        .isEqualTo(Json.read(quoted(script.signed()), JsonNode.class));
                assertThat(later.body().at(script.resultAt()).asText()).isEqualTo("42");
            }
        }
    }

    @Test
    void aRefusedKeyFailsTheRunAndIsQuotedNowhere() {
        try (LoopbackServer server = new LoopbackServer(
                (request, body) -> request.response().setStatusCode(401).end("Unknown key " + KEY))) {
            Run run = projectOn("openai", server)
                    .post("/runs", Map.of("input", "Hello"))
                    .as(Run.class);

            assertThat(run.error().code()).isEqualTo("model_unauthorized");
            assertThat(run.error().message()).endsWith("Unknown key [hidden]");
            assertThat(Stack.shared().log("agent-runtime")).doesNotContain(KEY);
        }
    }

    private static Api projectOn(String protocol, LoopbackServer server) {
        Api project = Stack.shared().admin().under("/api/v1/projects/" + TestProject.uniqueName());
        project.put("", Json.read(quoted("""
                {'defaultModel': 'own/m',
                 'providers': {'own': {'protocol': '%s', 'baseUrl': '%s', 'apiKey': '${secret:KEY}',
                   'prices': {'m': {'input': 1, 'output': 2}}}},
                 'agents': {'maths': {'instruction': 'Calculate.', 'tools': ['calculator']}}}
                """.formatted(protocol, server.url())), JsonNode.class))
                .ok();
        project.put("/secrets/KEY", Map.of("value", KEY)).ok();
        return project;
    }

    private static String quoted(String json) {
        return json.replace('\'', '"');
    }
}
