package io.rookery.runtime.core.direct;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Fences;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.DirectCall;
import io.rookery.contracts.tool.ToolListing;
import io.rookery.projectfile.spec.ToolReference;
import io.rookery.runtime.core.frame.Member;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.guardrail.Vetting;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.tool.ServerTool;
import io.rookery.runtime.core.tool.ToolTarget;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A tool set stands where an agent would: the run's input is one call, and that call's result is the answer. */
public record ToolRun(List<String> trail) implements Member {

    @Override
    public @Nullable String outputKey() {
        return null;
    }

    @Override
    public Optional<JournalRecord> next(Scope scope) {
        Node last = scope.lastChild();
        if (last == null) {
            return begin(scope, Fences.parsed(scope.run().assignment().input()));
        }
        return last.frame() instanceof Lookup && last.outcome() instanceof Outcome.Reply found
                ? Vetting.begin(scope, found.calls().get(0))
                : Vetting.goOn(scope);
    }

    // A door has checked the input's form, but mail comes by no such check, and a guardrail may have masked it since.
    private Optional<JournalRecord> begin(Scope scope, JsonNode input) {
        String tool = input.path("tool").textValue();
        if (tool == null) {
            return scope.fail(ToolTarget.Invalid.CODE, "The input must be an object with tool and arguments.");
        }
        if (!isInSet(scope, tool)) {
            return scope.fail(DirectCall.UNKNOWN_TOOL, agent() + " has no tool " + tool + " in service.");
        }
        return scope.open(new Lookup(tool, input.get("arguments") instanceof ObjectNode given ? given : Json.object()));
    }

    private static boolean isInSet(Scope scope, String tool) {
        if (ToolReference.parse(tool, scope.spec().toolServers().keySet()) instanceof ToolReference.OnServer served) {
            // Who may use any of a server's tools may connect to it.
            boolean connects = ToolListing.connectTool(served.server()).equals(served.tool())
                    && scope.spec().toolServers().containsKey(served.server())
                    && scope.agent().tools().stream().anyMatch(entry -> entry.startsWith(served.server() + "."));
            return connects
                    || (served.tool() != null
                            && new ServerTool(served.server(), served.tool()).isOpenTo(scope.spec(), scope.agent()));
        }
        return scope.agent().tools().contains(tool);
    }
}
