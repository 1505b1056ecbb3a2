package io.rookery.runtime.core.people;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.InputReply;
import io.rookery.contracts.tool.InputReply.Response;
import io.rookery.runtime.core.frame.Outcome;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a server's asks into questions that are answered in words, which every door can carry, and the answers so far
 * into responses. It is gone through from the start each time, and uses the answers up in their order.
 */
final class Interview {
    /** Of a longer form, only the required fields are asked. */
    private static final int MAX_FIELDS_ASKED_WHOLE = 5;

    private static final int MAX_TRIES = 3;
    private static final Pattern NO = Pattern.compile("(?i)(no|cancel|stop|skip|decline)\\W*");
    private static final FormField CONSENT =
            new FormField("consent", Json.object().put("type", "boolean"), true);

    private final String server;
    private final Iterator<Outcome> answers;
    private boolean timedOut;

    sealed interface Standing {}

    record Next(
            PersonRequest.Kind kind,
            String text,
            List<String> options,
            @Nullable String link) implements Standing {}

    record Done(Response response) implements Standing {}

    Interview(String server, List<Outcome> answers) {
        this.server = server;
        this.answers = answers.iterator();
    }

    Standing about(InputNeed.Ask ask) {
        if (timedOut) {
            return new Done(Response.UNANSWERED);
        }
        return switch (ask.mode()) {
            case FORM -> form(server + " asks: " + ask.message(), requireNonNull(ask.schema()));
            case LINK ->
                visit(
                        new Next(
                                PersonRequest.Kind.QUESTION,
                                server + " asks you to open a link: " + ask.message(),
                                List.of("Done"),
                                ask.link()),
                        false);
            case CONNECTION ->
                visit(new Next(PersonRequest.Kind.CONNECTION, ask.message(), List.of(), ask.link()), true);
        };
    }

    private Standing visit(Next question, boolean withWords) {
        return take(
                question,
                words -> new Done(
                        NO.matcher(words).matches()
                                ? Response.DECLINED
                                : new Response(
                                        InputReply.Action.ACCEPT,
                                        withWords ? Json.object().put(InputReply.WORDS, words) : null)));
    }

    private Standing form(String message, ObjectNode schema) {
        List<FormField> all = FormField.allIn(schema);
        List<FormField> asked = all.stream()
                .filter(field -> field.required() || all.size() <= MAX_FIELDS_ASKED_WHOLE)
                .toList();
        ObjectNode content = Json.object();
        all.forEach(field -> field.fallback().ifPresent(value -> content.set(field.name(), value)));
        if (asked.isEmpty()) {
            ObjectNode consent = Json.object();
            return fill(consent, CONSENT, message, 1)
                    .orElseGet(() -> new Done(
                            consent.path(CONSENT.name()).booleanValue()
                                    ? new Response(InputReply.Action.ACCEPT, content)
                                    : Response.DECLINED));
        }
        for (FormField field : asked) {
            Optional<Standing> stop = fill(content, field, (message + "\n" + field.label(asked.size() > 1)).strip(), 1);
            if (stop.isPresent()) {
                return stop.get();
            }
        }
        return new Done(new Response(InputReply.Action.ACCEPT, content));
    }

    /** Empty once the field is settled. */
    private Optional<Standing> fill(ObjectNode content, FormField field, String text, int attempt) {
        if (!answers.hasNext()) {
            return Optional.of(new Next(
                    PersonRequest.Kind.QUESTION,
                    attempt == 1 ? text : text + "\n" + field.expectation(),
                    field.options(),
                    null));
        }
        Outcome outcome = answers.next();
        Optional<Standing> withheld = withheld(outcome);
        if (withheld.isPresent() || field.isSkippedBy(outcome.text())) {
            return withheld;
        }
        Optional<JsonNode> value = field.read(outcome.text());
        if (value.isPresent()) {
            content.set(field.name(), value.get());
            return Optional.empty();
        }
        return attempt < MAX_TRIES
                ? fill(content, field, text, attempt + 1)
                : Optional.of(new Done(Response.UNANSWERED));
    }

    private Standing take(Next question, Function<String, Standing> read) {
        if (!answers.hasNext()) {
            return question;
        }
        Outcome outcome = answers.next();
        return withheld(outcome).orElseGet(() -> read.apply(outcome.text()));
    }

    private Optional<Standing> withheld(Outcome outcome) {
        if (!(outcome instanceof Outcome.Response response)) {
            timedOut = true;
            return Optional.of(new Done(Response.UNANSWERED));
        }
        return response.answer().refuses() ? Optional.of(new Done(Response.DECLINED)) : Optional.empty();
    }
}
