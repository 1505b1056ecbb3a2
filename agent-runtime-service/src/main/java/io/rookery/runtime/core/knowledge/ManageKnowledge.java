package io.rookery.runtime.core.knowledge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.projectfile.knowledge.NodeView;
import io.rookery.projectfile.knowledge.Right;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.DeclaredTool;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.TreeSpec;
import io.rookery.runtime.core.frame.Outcome;
import io.rookery.runtime.core.frame.Scope;
import io.rookery.runtime.core.prompt.Prompt;
import io.rookery.runtime.core.state.JournalRecord;
import io.rookery.runtime.core.tool.ToolTarget;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code manage_knowledge}: lists, searches, reads, opens and closes the nodes of an agent's trees. */
public record ManageKnowledge() implements ToolTarget {
    public static final String NAME = "manage_knowledge";

    private static final String REFUSED = "knowledge_refused";
    private static final int DEFAULT_LIMIT = 20;

    @Override
    public Optional<JournalRecord> use(Scope scope, ObjectNode arguments) {
        return scope.close(call(Knowledge.at(scope.spec(), scope.memory(), scope.run(), scope.node()), arguments));
    }

    @Override
    public boolean isOpenTo(ProjectSpec spec, AgentSpec agent) {
        return !agent.knowledge().isEmpty();
    }

    /** The arguments have been checked against the tool's schema. */
    public static Outcome call(Knowledge knowledge, ObjectNode arguments) {
        String action = arguments.path("action").asText();
        String path = arguments.path("path").asText("");
        if (path.replace("/", "").isBlank()) {
            return switch (action) {
                case "list" -> page(knowledge.visible().toList(), Spot::line, "There are no nodes.", arguments);
                case "search" -> search(knowledge.visible(), arguments);
                default -> refuse("To " + action + " a node, give its path.");
            };
        }
        return knowledge
                .find(path)
                .map(spot -> callOn(spot, action, knowledge, arguments))
                .orElseGet(() -> refuse("There is no node " + path + ". List or search the nodes to find its path."));
    }

    private static Outcome callOn(Spot spot, String action, Knowledge knowledge, ObjectNode arguments) {
        if (action.equals("list")) {
            return page(spot.children(), Spot::line, "There are no nodes below " + spot.address() + ".", arguments);
        }
        if (action.equals("search")) {
            return search(knowledge.visible().filter(other -> isWithin(other, spot)), arguments);
        }
        if (!spot.node().allows(Right.READ)) {
            return refuse("This user may not read " + spot.address() + ".");
        }
        return switch (action) {
            case "open" -> open(spot);
            case "close" -> close(spot, arguments);
            default -> get(spot);
        };
    }

    private static boolean isWithin(Spot spot, Spot top) {
        return spot.address().equals(top.address()) || TreeSpec.isBelow(spot.address(), top.address());
    }

    private static Outcome search(Stream<Spot> spots, ObjectNode arguments) {
        String query = arguments.path("query").asText("");
        return query.isBlank()
                ? refuse("To search, give a query.")
                : page(NodeSearch.among(spots.toList(), query), NodeSearch.Hit::lines, "No node matches.", arguments);
    }

    private static <T> Outcome page(List<T> all, Function<T, String> line, String ifNone, ObjectNode arguments) {
        if (all.isEmpty()) {
            return new Outcome.Result(ifNone);
        }
        int from = Math.min(arguments.path("offset").asInt(0), all.size());
        int to = Math.min(from + arguments.path("limit").asInt(DEFAULT_LIMIT), all.size());
        if (from == to) {
            return new Outcome.Result("There are only " + all.size() + ".");
        }
        String more = to < all.size() ? "\n" + (all.size() - to) + " more: go on with offset " + to + "." : "";
        return new Outcome.Result(all.subList(from, to).stream().map(line).collect(Collectors.joining("\n")) + more);
    }

    private static Outcome get(Spot spot) {
        String tools =
                spot.node().shownTools().stream().map(DeclaredTool::shortName).collect(Collectors.joining(", "));
        int children = spot.children().size();
        return new Outcome.Result(Prompt.paragraphs(
                spot.line().substring("- ".length()),
                spot.node().text().strip(),
                tools.isEmpty() ? "" : "While it is open you have the tools: " + tools + ".",
                children == 0 ? "" : "Nodes right below it: " + children + "."));
    }

    private static Outcome open(Spot spot) {
        OpenTree tree = spot.tree();
        if (tree.isOpen(spot.node())) {
            return new Outcome.Result(spot.address() + " is open already. Its text is in your instruction.");
        }
        Optional<NodeView> before = tree.stepBefore(spot.node());
        if (before.isPresent()) {
            return refuse("Steps are opened in order, and " + tree.addressOf(before.get()) + " comes first.");
        }
        if (tree.openNodes().size() >= tree.view().maxOpen()) {
            return refuse("At most " + tree.view().maxOpen() + " nodes may be open. Close one first.");
        }
        return moved(tree, tree.opening(spot.node()));
    }

    private static Outcome close(Spot spot, ObjectNode arguments) {
        if (spot.node().path().equals(TreeSpec.ROOT)) {
            return refuse("The root stays open.");
        }
        if (!spot.tree().isOpen(spot.node())) {
            return refuse(spot.address() + " is not open.");
        }
        List<String> facts = arguments
                .path("facts")
                .valueStream()
                .map(fact -> fact.asText().strip())
                .filter(fact -> !fact.isEmpty())
                .toList();
        String summary = arguments.path("summary").asText("").strip();
        return moved(spot.tree(), spot.tree().closing(spot.node(), summary, facts));
    }

    // The text goes into the instruction and not into the result, so that it leaves the prompt when the node closes.
    private static Outcome moved(OpenTree before, List<Mark> marks) {
        OpenTree after = before.after(marks);
        String closed = onlyIn(before, after);
        String opened = onlyIn(after, before);
        return new Outcome.Marked(
                ((closed.isEmpty() ? "" : "Closed " + closed + ". ")
                                + (opened.isEmpty()
                                        ? ""
                                        : "Opened " + opened
                                                + ". The text is now in your instruction: go on with the request by it."))
                        .strip(),
                marks);
    }

    private static String onlyIn(OpenTree tree, OpenTree other) {
        return tree.openNodes().stream()
                .filter(node -> !other.isOpen(node))
                .map(tree::addressOf)
                .collect(Collectors.joining(", "));
    }

    private static Outcome refuse(String reason) {
        return new Outcome.Failure(REFUSED, reason);
    }
}
