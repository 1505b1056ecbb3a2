package io.rookery.runtime.core.fork;

import io.rookery.contracts.http.ProblemException;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.core.frame.Conversation;
import io.rookery.runtime.core.frame.Member;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Step;
import io.rookery.runtime.core.frame.Use;
import io.rookery.runtime.core.plan.PlanStep;
import io.rookery.runtime.core.state.Lists;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.core.tool.PlannedCall;
import io.rookery.runtime.core.workflow.Loop;
import io.rookery.runtime.core.workflow.Router;
import io.rookery.runtime.core.workflow.Workflow;
import java.util.List;

/** Checks that a revision can go on with the open frames of a tree that another one has grown. */
record Fit(RunState run, ProjectSpec spec) {

    /** Throws a problem that names the first thing in the way. */
    void require() {
        run.openNodes().forEach(this::require);
    }

    private void require(Node node) {
        List<Node> children = run.childrenOf(node);
        if (node.frame() instanceof Conversation conversation) {
            requireAgent(Lists.last(conversation.trail()));
            children.stream().skip(Math.max(0, children.size() - 1)).forEach(this::requireReceiver);
            return;
        }
        String name = run.agentOf(node);
        requireAgent(name);
        AgentSpec agent = spec.agent(name);
        if (node.frame() instanceof Member member
                && !Member.of(spec, member.trail(), null).getClass().equals(member.getClass())) {
            throw mismatch(name + " is of another type there");
        }
        if (node.frame() instanceof Workflow workflow && !(workflow instanceof Router)) {
            requireSteps(workflow, children);
        }
        if (node.frame() instanceof PlanStep step && !step.action().isOpenTo(spec, agent)) {
            throw mismatch(name + " may not take the step " + step.id() + " of its plan there");
        }
        for (PlannedCall planned : callsToMake(node, children)) {
            if (!planned.target().isOpenTo(spec, agent)) {
                throw mismatch(name + " may not use " + planned.call().name() + " there");
            }
        }
        children.forEach(this::requireReceiver);
    }

    /** The frame's own call, and those of a reply below it that has not been acted on yet. */
    private List<PlannedCall> callsToMake(Node node, List<Node> children) {
        List<PlannedCall> replied = List.of();
        for (Node child : children) {
            if (child.frame() instanceof Use) {
                replied = List.of();
            } else if (child.frame() instanceof Step && child.outcome() instanceof Outcome.Reply reply) {
                replied = reply.calls();
            }
        }
        return node.frame() instanceof Use use ? Lists.plus(replied, use.callIn(run)) : replied;
    }

    /** A workflow counts its children to know what comes next, so with other steps it would repeat or miss one. */
    private void requireSteps(Workflow workflow, List<Node> begun) {
        List<String> steps = spec.agent(workflow.agent()).steps().stream()
                .filter(spec::hasAgent)
                .toList();
        for (int i = 0; i < begun.size(); i++) {
            String agent = ((Conversation) begun.get(i).frame()).trail().get(0);
            int place = workflow instanceof Loop && !steps.isEmpty() ? i % steps.size() : i;
            if (place >= steps.size() || !steps.get(place).equals(agent)) {
                throw mismatch(agent + " is not step " + (place + 1) + " of " + workflow.agent() + " there");
            }
        }
    }

    private void requireReceiver(Node node) {
        if (node.outcome() instanceof Outcome.HandedOff handoff) {
            requireAgent(handoff.agent());
        }
    }

    private void requireAgent(String name) {
        if (!spec.hasAgent(name)) {
            throw mismatch("it has no agent " + name + " in service");
        }
    }

    private static ProblemException mismatch(String reason) {
        return new ProblemException(
                422,
                "fork_mismatch",
                "The revision cannot go on from this step: " + reason
                        + ". Choose an earlier step or another revision.");
    }
}
