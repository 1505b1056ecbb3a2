package io.rookery.bridge.a2a;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.bridge.remote.Access;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.Resumption;
import io.rookery.contracts.tool.ToolCallResult;
import io.rookery.contracts.tool.ToolCallResult.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A task as its agent has last described it. */
record RemoteTask(JsonNode task) {
    static final String ANSWER = "answer";

    private static final int MAX_QUESTION_LENGTH = 8000;

    private static final ObjectNode WORDS = Json.read("""
            {"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}""", ObjectNode.class);

    /** What is needed to answer a task's question, which is the status message with this id. */
    record Pause(String taskId, String contextId, String question) {}

    String id() {
        return task.path("id").asText();
    }

    String statusText() {
        return task.at("/status/message/parts")
                .valueStream()
                .filter(part -> part.has("text"))
                .map(RemoteTask::describe)
                .collect(Collectors.joining("\n"));
    }

    /** Empty while it is under way. An agent may go on showing the question that was {@code answered} for a moment. */
    Optional<ToolCallResult> result(Access access, String answered) {
        String question = task.at("/status/message/messageId").asText("");
        return Optional.ofNullable(
                switch (task.at("/status/state").asText()) {
                    case "TASK_STATE_COMPLETED" -> new ToolCallResult(Status.SUCCEEDED, output());
                    case "TASK_STATE_FAILED" -> failed("The agent failed.");
                    case "TASK_STATE_REJECTED" -> failed("The agent rejected the task.");
                    case "TASK_STATE_CANCELED" -> failed("The task was cancelled.");
                    case "TASK_STATE_INPUT_REQUIRED" ->
                        !question.isEmpty() && question.equals(answered) ? null : asking(access, question);
                    default -> null;
                });
    }

    static String textOf(JsonNode parts) {
        return parts.valueStream().map(RemoteTask::describe).collect(Collectors.joining("\n"));
    }

    private String output() {
        String artifacts = task.path("artifacts")
                .valueStream()
                .map(artifact -> textOf(artifact.path("parts")))
                .collect(Collectors.joining("\n"));
        return Stream.of(artifacts, textOf(task.at("/status/message/parts")))
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("[The agent returned no content.]");
    }

    private ToolCallResult failed(String what) {
        return new ToolCallResult(Status.FAILED, (what + " " + statusText()).strip());
    }

    private ToolCallResult asking(Access access, String question) {
        Pause pause = new Pause(id(), task.path("contextId").asText(), question);
        InputNeed.Ask ask = new InputNeed.Ask(
                ANSWER, InputNeed.Mode.FORM, access.excerpt(statusText(), MAX_QUESTION_LENGTH), WORDS, null);
        return ToolCallResult.needing(new InputNeed(new Resumption.NextRound(Json.write(pause)), List.of(ask)), 0);
    }

    private static String describe(JsonNode part) {
        if (part.has("text") || part.has("data")) {
            return Json.text(part.has("text") ? part.path("text") : part.path("data"));
        }
        String file = ("A file " + part.path("filename").asText("")).strip();
        return part.has("url") ? "[" + file + ": " + part.path("url").asText() + "]" : "[" + file + " is not shown.]";
    }
}
