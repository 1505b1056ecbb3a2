package team.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tools of one agent for one turn: those that follow from its place in the team, and those of its sources. */
final class Toolbox {
    private static final Logger LOG = LoggerFactory.getLogger(Toolbox.class);
    private static final Pattern ACCEPTED_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,63}");

    private final Scope scope;
    private final Map<String, Tool> tools = new LinkedHashMap<>();
    private boolean lacksTools;
    private Outcome end;

    Toolbox(Scope scope, List<Agent> handoffs, List<Agent> delegates, List<Tool.Source> sources) {
        this.scope = scope;
        admitted(Stream.concat(handoffs.stream(), Stream.ofNullable(scope.sender())))
                .forEach(receiver -> add(handoff(receiver), false));
        admitted(delegates.stream()).forEach(delegate -> add(delegation(delegate), false));
        if (scope.inLoop()) {
            add(loopExit(), false);
        }
        Map<List<String>, Tool> listed = new LinkedHashMap<>();
        sources.forEach(source -> toolsOf(source).forEach(tool -> listed.put(List.of(tool.owner(), nameOf(tool)), tool)));
        Map<String, Long> rivals =
                listed.values().stream().collect(Collectors.groupingBy(Toolbox::nameOf, Collectors.counting()));
        listed.values().forEach(tool -> add(tool, rivals.get(nameOf(tool)) > 1));
    }

    List<ToolSpecification> specifications() {
        return tools.entrySet().stream()
                .map(tool -> tool.getValue().specification().toBuilder().name(tool.getKey()).build())
                .toList();
    }

    /** For the instruction. */
    String notice() {
        return lacksTools ? "Some of your tools are missing, because their server cannot be used just now." : "";
    }

    /** Makes the reply's calls in turn, and gives the outcome if one of them ends the agent's turn. */
    Optional<Outcome> call(AiMessage reply) {
        scope.spend(reply.toolExecutionRequests().size());
        scope.transcript().add(reply);
        for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
            scope.transcript().add(ToolExecutionResultMessage.from(call, resultOf(call)));
        }
        return end instanceof Outcome.LoopExit
                ? Optional.of(new Outcome.LoopExit(null, Objects.requireNonNullElse(reply.text(), "")))
                : Optional.ofNullable(end);
    }

    private String resultOf(ToolExecutionRequest call) {
        Tool tool = tools.get(call.name());
        if (tool == null) {
            return "Error: There is no tool called " + call.name() + ".";
        }
        boolean isBare = call.arguments() == null || call.arguments().isBlank();
        if (!(Json.parse(isBare ? "{}" : call.arguments()) instanceof ObjectNode arguments)) {
            return "Error: The arguments must be a JSON object.";
        }
        try {
            return tool.action().apply(arguments);
        } catch (RuntimeException e) {
            LOG.warn("The tool {} has failed: {}", call.name(), e.getMessage());
            return "Error: " + e.getMessage();
        }
    }

    private List<Tool> toolsOf(Tool.Source source) {
        try {
            return source.toolsFor(scope.caller());
        } catch (TeamException e) {
            LOG.warn(e.getMessage());
            lacksTools = true;
            return List.of();
        }
    }

    /** A tool keeps its name unless that clashes or breaks a provider's rules. */
    private void add(Tool tool, boolean hasRival) {
        String name = nameOf(tool);
        if (hasRival || tools.containsKey(name) || !ACCEPTED_NAME.matcher(name).matches()) {
            String qualified = (tool.owner() + "_" + name).replaceAll("[^\\w-]", "_").replaceFirst("^[0-9-]", "_$0");
            name = qualified;
            for (int number = 2; name.length() > 64 || tools.containsKey(name); number++) {
                name = qualified.substring(0, Math.min(qualified.length(), 58)) + "_" + number;
            }
        }
        tools.put(name, tool);
    }

    private Stream<Agent> admitted(Stream<Agent> agents) {
        return agents.distinct().filter(agent -> agent.admits(scope.caller()));
    }

    private Tool handoff(Agent receiver) {
        return teamTool(
                "transfer_to_" + receiver.name(),
                "Hand the conversation over to " + receiver.name() + ". " + receiver.description(),
                oneString("reason", "Why this agent should take over").build(),
                arguments -> endTurn(
                        new Outcome.Handoff(receiver),
                        "Transferred to you, " + receiver.name() + ". The user's request is still open."));
    }

    private Tool loopExit() {
        return teamTool(
                "exit_loop",
                "Ends the loop that you are working in. Call it, instead of answering, when the work needs no further"
                        + " round.",
                oneString("reason", "Why no further round is needed").build(),
                arguments -> endTurn(new Outcome.LoopExit(null, ""), "The loop ends."));
    }

    private String endTurn(Outcome outcome, String result) {
        if (end != null) {
            throw new TeamException("An earlier call has ended your turn.");
        }
        end = outcome;
        return result;
    }

    private Tool delegation(Agent delegate) {
        Optional<Schema> fields = delegate.inputSchema().filter(Schema::isOfObject);
        return teamTool(
                "delegate_to_" + delegate.name(),
                "Give " + delegate.name() + " a task and get its result. " + delegate.description(),
                fields.map(Schema::asParameters)
                        .orElse(oneString("task", "The whole task, with every fact it needs: the agent sees nothing else")
                                .required("task")
                                .build()),
                arguments -> {
                    List<String> faults = fields.map(schema -> schema.faults(arguments)).orElse(List.of());
                    if (!faults.isEmpty()) {
                        throw new TeamException("The arguments do not fit: " + String.join("; ", faults));
                    }
                    JsonNode task = fields.isPresent() ? arguments : arguments.path("task");
                    return ((Answer) new Trail(delegate).run(scope.delegating(task))).text();
                });
    }

    private static Tool teamTool(
            String name, String description, JsonObjectSchema parameters, Function<ObjectNode, String> action) {
        ToolSpecification specification = ToolSpecification.builder()
                .name(name)
                .description(description.strip())
                .parameters(parameters)
                .build();
        return new Tool("team", specification, action);
    }

    private static JsonObjectSchema.Builder oneString(String name, String description) {
        return JsonObjectSchema.builder().addStringProperty(name, description);
    }

    private static String nameOf(Tool tool) {
        return tool.specification().name();
    }
}
