package io.rookery.gateway.widget;

import io.rookery.contracts.run.PersonRequest;
import io.rookery.contracts.run.Run;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What a run asks of the visitor. Of a call it tells only the tool's name.
 *
 * @param wantsText whether it is answered in words, and not with yes or no
 */
public record WidgetPrompt(UUID request, boolean wantsText, String text, List<String> options) {
    static Optional<WidgetPrompt> of(Run run) {
        return run.requestsToItsUser().stream()
                .findFirst()
                .map(request -> new WidgetPrompt(
                        request.request(), request.kind().wantsText(), textOf(request), request.options()));
    }

    private static String textOf(PersonRequest request) {
        return switch (request.kind()) {
            case APPROVAL -> "May I use `" + request.tool() + "`?";
            case INTERRUPTED ->
                "`" + request.tool() + "` was interrupted, and may have taken effect. Shall I try it again?";
            case REVIEW, QUESTION, CONNECTION, MAIL ->
                request.text() + (request.link() == null ? "" : "\n\n<" + request.link() + ">");
        };
    }
}
