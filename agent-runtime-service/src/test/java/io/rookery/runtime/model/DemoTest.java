package io.rookery.runtime.model;

import static io.rookery.runtime.model.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.Usage;
import io.rookery.projectfile.schema.SchemaCheck;
import io.rookery.runtime.core.message.Message;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest extends ModelFixture {
    private static final ToolOffer CALCULATOR = tool("calculator", "{'properties':{'expression':{'type':'string'}}}");
    private static final ToolOffer CLOCK = tool("current_time", "{'properties':{'timezone':{'type':'string'}}}");
    private static final ToolOffer EMAIL = tool("send_email", "{}");
    private static final String DIRECTORY = """
            Be brief.

            Colleagues you can write to with send_email:
            - maths: Does arithmetic
            - billing: Invoices and refunds

            - clock: Not a colleague""";
    private static final String PRODUCT = """
            {'type':'object','required':['name','price'],'additionalProperties':false,'properties':{
             'name':{'type':'string'},'price':{'type':'number'},'currency':{'type':'string'}}}""";

    @BeforeEach
    void describeTheTeam() {
        project.set("agents", json("""
                {'reception':{'description':'Greets people','handoffs':['maths','clock','billing']},
                 'maths':{'description':'Does arithmetic','tools':['calculator']},
                 'clock':{'description':'Knows the date and time anywhere','tools':['current_time']},
                 'billing':{'description':'Invoices and refunds'}}"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What is 17.5% of 2400?            | 17.5 / 100 * 2400
            12 times 7                        | 12 * 7
            Please work out (1,200 + 3) / 2.  | (1200 + 3) / 2
            the square root of 144 plus 1     | sqrt(144) + 1
            What's 2 to the power of -3, Bob? | 2 ^ -3
            subtract 4 from 10                | 10 - 4
            3x4                               | 3*4
            """)
    void aSumIsTurnedIntoAnExpression(String message, String expression) {
        say(message);

        assertThat(arguments(ask("maths", CALCULATOR))).isEqualTo(Json.object().put("expression", expression));
    }

    @ParameterizedTest
    @CsvSource({"12 times 7, maths", "What time is it in Tokyo?, clock", "I want my invoice refunded, billing"})
    void theReceptionRoutesBySharedWords(String message, String specialist) {
        say(message);

        assertThat(called(askReception())).isEqualTo("transfer_to_" + specialist);
    }

    @Test
    void aSpecialistHandsBackWhatSuitsAnother() {
        say("What time is it in New York?");

        assertThat(called(ask("maths", CALCULATOR, transfer("reception")))).isEqualTo("transfer_to_reception");
        assertThat(called(askReception())).isEqualTo("transfer_to_clock");
        assertThat(arguments(ask("clock", CLOCK, transfer("reception"))))
                .isEqualTo(json("{'timezone':'America/New_York'}"));
        assertThat(ask("clock", CLOCK, transfer("reception")).text()).startsWith("It is RESULT");
    }

    @Test
    void aMessageIsNeverHandedBackToAnAgentThatHadIt() {
        say("Invoices and refunds");
        agentName = "billing";
        answerCalls(new ModelReply("demo", "", List.of(callOf("A", "transfer_to_maths", "{}")), null, Usage.NONE), "");

        assertThat(ask("maths", transfer("billing")).calls()).isEmpty();
    }

    @Test
    void everyAnswerIsStreamedCostsNothingAndSaysWhatItIs() {
        say("Hello there");

        ModelReply reply = askReception();

        assertThat(reply.text()).contains("maths, clock, billing", "demo stand-in", "Connect a model");
        assertThat(heard).hasSizeGreaterThan(3);
        assertThat(String.join("", heard)).isEqualTo(reply.text());
        assertThat(reply.usage()).isEqualTo(Usage.NONE);
        assertThat(reply.model()).isEqualTo("demo");
    }

    @Test
    void aDelegateIsGivenTheTaskAndItsAnswerIsReported() {
        say("12 times 7");
        ToolOffer delegate = tool("delegate_to_maths", "{}");

        assertThat(arguments(ask("reception", delegate))).isEqualTo(json("{'task':'12 times 7'}"));
        assertThat(ask("reception", delegate).text()).startsWith("maths says: RESULT");
    }

    @Test
    void anotherToolIsCalledByNameAndFilledFromItsSchema() {
        ToolOffer refund = tool("refund_order", """
                {'properties':{'amount':{'type':'number'},'speed':{'enum':['slow','fast']},'note':{'type':'string'},
                 'order':{'type':'string'},'other':{'type':'string'}},'required':['amount','speed','note']}""");
        say("Refund 12.5 fast, saying \"sorry\", order=A7");

        assertThat(arguments(ask("billing", refund)))
                .isEqualTo(json("{'amount':12.5,'speed':'fast','note':'sorry','order':'A7'}"));
        assertThat(ask("billing", refund).text()).startsWith("refund_order returned: RESULT");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            The Aurora X2 lamp, 40 cm tall, costs $1,249.50. | {'name':'Aurora X2','price':1249.50,'currency':'USD'}
            Extract: Trail Runner 3 for 89 euros             | {'name':'Trail Runner 3','price':89,'currency':'EUR'}
            name=kettle, price=20                            | {'name':'kettle','price':20}
            """)
    void aProductIsExtracted(String message, String expected) {
        say(message);
        outputSchema = (ObjectNode) json(PRODUCT);

        assertThat(ask("billing").text()).isEqualTo(Wire.quoted(expected));
    }

    @Test
    void eachPricedLineIsAnItemOfAList() {
        say("Our offers\nDesk Lamp at $20\nOak Chair at $75");
        outputSchema = (ObjectNode) json("{'type':'array','items':" + PRODUCT + "}");

        assertThat(Json.read(ask("billing").text(), JsonNode.class).findValuesAsText("name"))
                .containsExactly("Desk Lamp", "Oak Chair");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Rated 17.5, then -3 and 250", "{\"score\": \"high\", \"tags\": [1], \"extra\": 1}"})
    void anAnswerFitsItsSchemaWhateverTheMessage(String message) {
        say(message);
        outputSchema = (ObjectNode) json("""
                {'type':'object','additionalProperties':false,'$defs':{'level':{'enum':[3,4]}},
                 'required':['score','share','even','tags','level','kind','note','day','done'],'properties':{
                 'score':{'type':'integer','minimum':2,'maximum':5},
                 'share':{'type':'number','exclusiveMinimum':0,'exclusiveMaximum':1},
                 'even':{'type':'integer','multipleOf':2,'exclusiveMaximum':100},
                 'tags':{'type':'array','minItems':2,'items':{'type':'string','minLength':3,'maxLength':8}},
                 'level':{'$ref':'#/$defs/level'},'kind':{'const':'review'},
                 'note':{'anyOf':[{'type':'null'},{'type':'string','minLength':1}]},
                 'day':{'type':'string','format':'date'},'done':{'type':['boolean','null']}}}""");

        JsonNode answer = Json.read(ask("billing").text(), JsonNode.class);

        assertThat(SchemaCheck.faults(outputSchema, answer)).contains(List.of());
    }

    @Test
    void aStructuredAnswerTakesTheToolsResult() {
        say("12 times 7");
        outputSchema = (ObjectNode) json("{'properties':{'result':{'type':'integer'}},'required':['result']}");
        agentName = "maths";
        tools.add(CALCULATOR);
        answerCalls(call(), "84");

        assertThat(call().text()).isEqualTo("{\"result\":84}");
    }

    @Test
    void demandedHeadingsStandAloneOnTheirLines() {
        instruction =
                "Plan.\n\nYour final answer must have these headings, each alone on its line: [Plan], [Open risks]";

        String text = ask("billing").text();

        assertThat(text.lines().filter(line -> line.startsWith("["))).containsExactly("[Plan]", "[Open risks]");
        assertThat(text).startsWith("[Plan]\nThis is billing.").contains("demo stand-in");
    }

    @Test
    void aColleagueThatFitsIsMailedAndTheReplyIsUsed() {
        instruction = DIRECTORY;
        say("Where is my invoice?");

        assertThat(arguments(ask("reception", EMAIL)))
                .isEqualTo(json(
                        "{'to':'billing','subject':'Where is my invoice?','body':'Where is my invoice?','wait':true}"));
        assertThat(ask("reception", EMAIL).text()).startsWith("billing replied: RESULT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Send an email", "What time is it?", "Mail 7 from billing\nSubject: Invoices\n\nAny refunds?"})
    void noMailGoesOutUnlessAColleagueOtherThanTheSenderFits(String message) {
        instruction = DIRECTORY;
        say(message);

        assertThat(ask("reception", EMAIL).calls()).isEmpty();
    }

    @Test
    void aMailIsReadWithoutItsHead() {
        say("Mail 12345678-1234-4321 from reception\nSubject: A sum\n\n3 plus 4");

        assertThat(arguments(ask("maths", CALCULATOR))).isEqualTo(json("{'expression':'3 + 4'}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"escalate", "ask_user", "execute_plan", "get_plan_status", "cancel_plan"})
    void aCostlyToolIsCalledOnlyOnDemand(String name) {
        say("Ask the user to execute my plan or cancel it, get its status, and do not escalate.");
        assertThat(ask("billing", tool(name, "{}")).calls()).isEmpty();

        messages.add(new Message.User("Please call " + name));
        assertThat(called(ask("billing", tool(name, "{}")))).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({
        "Is the invoice refund a matter for HR?, clock",
        "I need days off, clock",
        "An invoice for 3 days, billing"
    })
    void aKeywordOutweighsSharedWords(String message, String specialist) {
        say(message);
        ToolOffer keyed = new ToolOffer("transfer_to_clock", "Rotas. Keywords: HR, day off.", Json.object());

        assertThat(called(ask("reception", transfer("billing"), keyed))).isEqualTo("transfer_to_" + specialist);
    }

    @Test
    void aSpecialistHandsBackWhatHasAnothersKeyword() {
        project.withObject("/agents/billing").putArray("keywords").add("VAT");
        say("Is VAT included?");

        assertThat(called(ask("maths", transfer("reception")))).isEqualTo("transfer_to_reception");
    }

    private void say(String text) {
        messages.set(0, new Message.User(text));
    }

    private ModelReply askReception() {
        return ask("reception", transfer("maths"), transfer("clock"), transfer("billing"));
    }

    private ModelReply ask(String name, ToolOffer... offers) {
        agentName = name;
        tools.clear();
        tools.addAll(List.of(offers));
        ModelReply reply = call();
        answerCalls(reply, "RESULT");
        return reply;
    }

    private ToolOffer transfer(String name) {
        return new ToolOffer("transfer_to_" + name, spec().agent(name).description(), Json.object());
    }

    private static String called(ModelReply reply) {
        assertThat(reply.calls()).hasSize(1);
        return reply.calls().get(0).name();
    }

    private static JsonNode arguments(ModelReply reply) {
        assertThat(reply.calls()).hasSize(1);
        return Json.read(reply.calls().get(0).arguments(), JsonNode.class);
    }

    private static ToolOffer tool(String name, String schema) {
        return new ToolOffer(name, "", (ObjectNode) json(schema));
    }
}
