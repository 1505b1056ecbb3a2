package io.rookery.runtime.core.knowledge;

import io.rookery.projectfile.knowledge.NodeView;
import io.rookery.projectfile.knowledge.Right;
import io.rookery.projectfile.spec.NodeSpec;
import io.rookery.projectfile.spec.TreeSpec;
import io.rookery.runtime.core.prompt.Prompt;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the open nodes, what has been kept of closed ones, and what could be opened next, for the agent's instruction. */
final class KnowledgeText {
    private static final int MAX_OFFERED = 100;
    private static final int MAX_KEPT = 20;
    private static final String INTRODUCTION = """
            You have knowledge in a tree of nodes. With manage_knowledge, find the nodes that bear on the task and open \
            them: an open node's text is given here, and its tools are yours. Close a node when you are done with it. \
            Use only paths that you have been shown.""";

    private KnowledgeText() {}

    static String of(Knowledge knowledge) {
        List<Spot> open = knowledge.visible().filter(KnowledgeText::isOpen).toList();
        return paragraphs(Stream.of(
                INTRODUCTION,
                paragraphs(knowledge.trees().stream().map(KnowledgeText::about)),
                paragraphs(open.stream().map(KnowledgeText::inFull)),
                kept(knowledge),
                offered(knowledge, open)));
    }

    private static String about(OpenTree tree) {
        String description = tree.view().description();
        return description.isBlank() ? "" : "The tree " + tree.view().name() + ": " + description;
    }

    private static String inFull(Spot spot) {
        NodeView node = spot.node();
        boolean inSteps = node.mode() == NodeSpec.Mode.SEQUENTIAL
                && !spot.tree().view().childrenOf(node.path(), Right.READ).isEmpty();
        boolean keeps = !node.path().equals(TreeSpec.ROOT);
        return "[Open node " + spot.address() + ": " + Spot.oneLine(node.title()) + "]\n"
                + paragraphs(Stream.of(
                        node.text().strip(),
                        inSteps
                                ? "Its children are steps. Close the open one when it is done, and the next opens."
                                : "",
                        keeps && node.keeps(NodeSpec.Note.SUMMARY) ? "When you close it, give a summary to keep." : "",
                        keeps && node.keeps(NodeSpec.Note.FACTS) ? "When you close it, give the facts to keep." : ""))
                + "\n[End of node]";
    }

    private static String kept(Knowledge knowledge) {
        List<String> notes = knowledge.trees().stream()
                .flatMap(tree -> {
                    List<String> own = tree.marked().stream()
                            .map(node -> note(new Spot(tree, node)))
                            .filter(note -> !note.isEmpty())
                            .toList();
                    return own.stream().skip(Math.max(0, own.size() - MAX_KEPT));
                })
                .toList();
        return notes.isEmpty() ? "" : "Kept from nodes that were closed:\n" + String.join("\n", notes);
    }

    private static String note(Spot spot) {
        NodeView node = spot.node();
        Mark mark = spot.tree().markOf(node);
        String summary = mark.summary() == null || !node.keeps(NodeSpec.Note.SUMMARY)
                ? ""
                : Stream.of(mark.summary(), node.summary(), node.description(), node.title())
                        .filter(text -> !text.isBlank())
                        .findFirst()
                        .orElse("");
        String facts = mark.facts().stream()
                .filter(fact -> node.keeps(NodeSpec.Note.FACTS))
                .map(fact -> "\n  - " + Spot.oneLine(fact))
                .collect(Collectors.joining());
        return summary.isEmpty() && facts.isEmpty() ? "" : "- " + spot.address() + ": " + Spot.oneLine(summary) + facts;
    }

    private static String offered(Knowledge knowledge, List<Spot> open) {
        List<Spot> closed = Stream.concat(knowledge.tops(), open.stream().flatMap(spot -> spot.children().stream()))
                .filter(spot -> !isOpen(spot))
                .toList();
        String more = closed.size() > MAX_OFFERED
                ? "\nThere are " + (closed.size() - MAX_OFFERED) + " more. Search or list them."
                : "";
        return closed.isEmpty()
                ? ""
                : closed.stream()
                        .limit(MAX_OFFERED)
                        .map(Spot::line)
                        .collect(Collectors.joining("\n", "Nodes that are not open:\n", more));
    }

    private static boolean isOpen(Spot spot) {
        return spot.tree().isOpen(spot.node());
    }

    private static String paragraphs(Stream<String> texts) {
        return Prompt.paragraphs(texts.toArray(String[]::new));
    }
}
