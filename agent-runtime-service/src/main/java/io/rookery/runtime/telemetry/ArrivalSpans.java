package io.rookery.runtime.telemetry;

import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.mail.Mail;
import io.rookery.contracts.trace.TraceParent;
import io.rookery.kit.telemetry.Tracing;
import io.rookery.runtime.core.mail.Envelope;
import io.rookery.runtime.core.state.Assignment;
import io.rookery.runtime.intake.Arrival;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives a span to the storing of each run. The run keeps that span's place, and so stays in the trace whatever becomes of it. */
@Singleton
public class ArrivalSpans {
    private final Tracing tracing;

    ArrivalSpans(Tracing tracing) {
        this.tracing = tracing;
    }

    public Uni<Void> around(Arrival arrival, Function<Arrival, Uni<Void>> accept) {
        Assignment assignment = arrival.assignment();
        if (!tracing.isOn()) {
            return accept.apply(assignment.trace() == null ? arrival : arrival.tracedAt(null));
        }
        Span span = tracing.span("accept " + kindOf(arrival), SpanKind.CONSUMER, parentOf(assignment))
                .setAllAttributes(SpanContent.idsOf(assignment))
                .startSpan();
        return accept.apply(arrival.tracedAt(Tracing.placeOf(span)))
                .onTermination()
                .invoke((done, failure, cancelled) -> {
                    if (failure != null) {
                        Tracing.markFailed(
                                span,
                                failure instanceof ProblemException known
                                        ? known.problem().code()
                                        : "_OTHER");
                    }
                    span.end();
                });
    }

    /** Mail has inherited the place of its sender's run. A reply has no span, and goes under the mail that it answers. */
    private static @Nullable TraceParent parentOf(Assignment assignment) {
        Envelope envelope = assignment.mail();
        TraceParent inherited = assignment.trace();
        if (envelope == null || inherited == null) {
            return inherited;
        }
        Mail mail = envelope.mail();
        return Places.ofMail(
                inherited, envelope.returnTo() == null ? requireNonNullElse(mail.inReplyTo(), mail.id()) : mail.id());
    }

    private static String kindOf(Arrival arrival) {
        if (arrival.assignment().mail() != null) {
            return "mail";
        }
        if (arrival.replyTo() == null) {
            return "request";
        }
        return arrival.replyTo().origin() == null ? "task" : "trigger";
    }
}
