package io.rookery.runtime.tool;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.mail.SendMail;
import io.rookery.runtime.core.prompt.Prompt;
import io.rookery.runtime.core.tool.Delegate;
import io.rookery.runtime.core.tool.Parameters;
import io.rookery.runtime.core.tool.ToolTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The tools that follow from an agent's place in its team. */
final class TeamTools {
    private static final ObjectNode HANDOFF = Parameters.optional("reason", "Why this agent should take over");
    private static final ObjectNode DELEGATION =
            Parameters.required("task", "The whole task, with every fact it needs: the agent sees nothing else");

    private static final Candidate EXIT_LOOP = Candidate.ofTeam(
            "exit_loop",
            "Ends the loop that you are working in. Call it, instead of answering, when the work needs no further round.",
            Parameters.optional("reason", "Why no further round is needed"),
            new ToolTarget.ExitLoop());

    private static final Candidate SEND_MAIL = Candidate.ofTeam(
            "send_email",
            "Writes to a colleague, whose answer is the reply.",
            Json.read("""
            {"type": "object", "required": ["to", "body"], "properties": {
              "to": {"type": "string", "description": "A name from your list of colleagues"},
              "subject": {"type": ["string", "null"]},
              "body": {"type": "string", "description": "All that they need to know: they see only this thread"},
              "attachments": {"type": ["array", "null"], "items": {"type": "string"}, "maxItems": 10,
                "description": "The names or ids of files to attach"},
              "wait": {"type": ["boolean", "null"], "description": "Whether to wait for the reply; true if left out"},
              "inReplyTo": {"type": ["string", "null"], "description": "The id of a reply, to go on with its thread"}}}
            """, ObjectNode.class),
            new SendMail());

    private TeamTools() {}

    static List<Candidate> of(ProjectSpec spec, Prompt prompt, Caller caller) {
        return of(spec, spec.agent(prompt.turn().agent()), prompt.turn().handoffs(spec), prompt.inLoop(), caller);
    }

    static List<Candidate> of(ProjectSpec spec, AgentSpec agent, List<String> handoffs, boolean inLoop, Caller caller) {
        List<Candidate> tools = new ArrayList<>();
        handoffs.stream()
                .filter(other -> spec.offers(other, caller))
                .forEach(other -> tools.add(handoff(other, spec.agent(other))));
        agent.delegates().stream()
                .distinct()
                .filter(other -> spec.offers(other, caller))
                .forEach(other -> tools.add(delegate(other, spec.agent(other))));
        if (agent.escalateTo() != null && spec.offers(agent.escalateTo(), caller)) {
            tools.add(escalation(agent.escalateTo(), spec.agent(agent.escalateTo())));
        }
        if (!SendMail.recipients(spec, agent, caller).isEmpty()) {
            tools.add(SEND_MAIL);
        }
        if (inLoop) {
            tools.add(EXIT_LOOP);
        }
        return tools;
    }

    /** Who the agent can write to, for its instruction. */
    static String directory(ProjectSpec spec, AgentSpec agent, Caller caller) {
        return SendMail.recipients(spec, agent, caller).stream()
                .map(name -> ("- " + name + ": "
                                + (name.equals(AgentSpec.USER)
                                        ? "The person you are working for."
                                        : about(spec.agent(name))))
                        .replaceAll("\\s+", " ")
                        .strip())
                .collect(Collectors.joining("\n", "Colleagues you can write to with send_email:\n", ""));
    }

    static Candidate handoff(String agent, AgentSpec spec) {
        return Candidate.ofTeam(
                "transfer_to_" + agent,
                "Hand the conversation over to " + agent + ". " + about(spec),
                HANDOFF,
                new ToolTarget.Handoff(agent, false));
    }

    static Candidate delegate(String agent, AgentSpec spec) {
        return Candidate.ofTeam(
                "delegate_to_" + agent,
                "Give " + agent + " a task and get its result. " + about(spec),
                Delegate.takesFields(spec) ? requireNonNull(spec.inputSchema()) : DELEGATION,
                new Delegate(agent));
    }

    private static Candidate escalation(String agent, AgentSpec spec) {
        return Candidate.ofTeam(
                "escalate",
                "Pass this message to " + agent + ", who is more capable and costs more. Only for what is beyond you. "
                        + about(spec),
                HANDOFF,
                new ToolTarget.Handoff(agent, true));
    }

    private static String about(AgentSpec agent) {
        String keywords = agent.keywords().isEmpty() ? "" : " Keywords: " + String.join(", ", agent.keywords()) + ".";
        return (agent.description().strip() + keywords).strip();
    }
}
