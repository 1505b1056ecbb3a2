package io.rookery.runtime.telemetry;

import static java.util.Objects.requireNonNull;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.rookery.contracts.trace.TraceParent;
import io.rookery.kit.telemetry.RunLog;
import io.rookery.kit.telemetry.Tracing;
import io.rookery.runtime.core.frame.ToolUse;
import io.rookery.runtime.core.frame.Use;
import io.rookery.runtime.core.state.Node;
import io.rookery.runtime.core.state.RunState;
import io.rookery.runtime.trace.Ending;
import io.rookery.runtime.trace.Label;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends a frame's span when the frame closes. No span is open in between, so none is lost with a replica or kept through a wait. */
@Singleton
class FrameSpans {
    private static final Logger LOG = Logger.getLogger(FrameSpans.class);

    private final Tracing tracing;
    private final Openings openings;

    FrameSpans(Tracing tracing, Openings openings) {
        this.tracing = tracing;
        this.openings = openings;
    }

    void send(Commit commit) {
        RunState run = commit.run();
        if (!tracing.records(run.assignment().trace())) {
            return;
        }
        openings.after(commit)
                .invoke(opened -> commit.closed()
                        .forEach(node -> Places.labelOf(run, node)
                                .ifPresent(label -> send(commit, node, label, opened.get(node.id())))))
                .subscribe()
                .with(
                        sent -> {},
                        failure -> RunLog.about(
                                run.id(), () -> LOG.warnf("Spans of run %s are lost: %s", run.id(), failure)));
    }

    private void send(Commit commit, Node node, Label label, Instant opened) {
        RunState run = commit.run();
        Ending ending = Ending.of(run, node, List.of());
        Span span = tracing.startAs(
                requireNonNull(Places.of(run, node)),
                describe(commit, node, label)
                        .setStartTimestamp(node.isRoot() ? run.startedAt() : opened)
                        .setAllAttributes(SpanContent.idsOf(run.assignment()))
                        .setAttribute("rookery.project", commit.project())
                        .setAttribute("rookery.status", ending.status().name().toLowerCase(Locale.ROOT)));
        if (ending.error() != null) {
            Tracing.markFailed(span, ending.error().code());
        }
        if (node.frame() instanceof Use && tracing.capturesContent()) {
            SpanContent.addToolCall(span, label, ending);
        }
        span.end(commit.at());
    }

    /** A plan's name and its steps' ids are a model's words, and so are left out. */
    private SpanBuilder describe(Commit commit, Node node, Label label) {
        RunState run = commit.run();
        TraceParent parent = Places.above(run, node);
        return switch (label.kind()) {
            case RUN ->
                tracing.span("run", SpanKind.INTERNAL, parent)
                        .setAttribute(
                                "rookery.revision", run.assignment().revision().number());
            case AGENT ->
                operation("invoke_agent", label.name(), parent).setAttribute("gen_ai.agent.name", label.name());
            case SEQUENTIAL, PARALLEL, LOOP, ROUTER ->
                operation("invoke_workflow", label.name(), parent).setAttribute("gen_ai.agent.name", label.name());
            case TOOL -> {
                String tool = commit.toolOf((Use) node.frame());
                SpanBuilder use = operation("execute_tool", tool, parent)
                        .setAttribute("gen_ai.tool.name", tool)
                        .setAttribute("gen_ai.agent.name", run.agentOf(node));
                yield node.frame() instanceof ToolUse asked
                        ? use.setAttribute(
                                "gen_ai.tool.call.id", asked.callIn(run).call().id())
                        : use;
            }
            case CALL ->
                tracing.span("call " + label.name(), SpanKind.CLIENT, parent)
                        .setAttribute("rookery.dispatch", node.tries());
            case MAIL -> tracing.span("mail " + label.name(), SpanKind.PRODUCER, parent);
            case REQUEST -> tracing.span("wait " + label.name(), SpanKind.INTERNAL, parent);
            case DELAY, PLAN, STEP, MODEL, MESSAGE ->
                tracing.span(label.kind().name().toLowerCase(Locale.ROOT), SpanKind.INTERNAL, parent);
        };
    }

    private SpanBuilder operation(String operation, String subject, @Nullable TraceParent parent) {
        return tracing.span(operation + " " + subject, SpanKind.INTERNAL, parent)
                .setAttribute("gen_ai.operation.name", operation);
    }
}
