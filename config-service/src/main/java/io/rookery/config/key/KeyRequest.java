package io.rookery.config.key;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.EndUsers;
import io.rookery.contracts.identity.KeyTerms;
import io.rookery.contracts.identity.Names;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.json.StorableText;
import io.rookery.contracts.widget.WidgetTerms;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a key.
 *
 * @param user whom it stands for; keys of the same user share their sessions
 * @param roles left out, {@code user}
 * @param attributes what {@code {user.x}} gives
 * @param name a label for the list of keys
 * @param expiresAt left out, when the key that asks does, if ever
 * @param endUsers lets the key act for end users whom it names in {@code X-Rookery-User}
 */
public record KeyRequest(
        @Schema(required = true) @Nullable String user,
        List<String> roles,
        Map<String, String> attributes,
        @Nullable String name,
        @Schema(format = "date-time") @Nullable String expiresAt,
        @Nullable EndUsers endUsers) {
    private static final int MAX_TEXT_LENGTH = 255;
    /** The holder travels between the services in a header of every call. */
    private static final int MAX_HOLDER_BYTES = 4 * 1024;

    private static final Set<String> DEFAULT_ROLES = Set.of("user");

    Caller holderIn(UUID project) {
        if (user == null) {
            throw ProblemException.invalid("user is missing. It names whom the key stands for.");
        }
        checkText("user", user);
        if (name != null) {
            checkText("name", name);
        }
        roles.forEach(role -> checkWord("A role", role));
        attributes.forEach(KeyRequest::checkAttribute);
        Caller holder = new Caller(
                Caller.Kind.USER,
                user,
                project,
                roles.isEmpty() ? DEFAULT_ROLES : new LinkedHashSet<>(roles),
                attributes);
        if (Json.bytes(holder).length > MAX_HOLDER_BYTES) {
            throw ProblemException.tooLarge(
                    "user, roles and attributes together are larger than " + MAX_HOLDER_BYTES / 1024 + " KiB.");
        }
        return holder;
    }

    /** {@code latest} is when the key that asks expires: it cannot hand on more time than it has. */
    KeyTerms termsFor(Caller holder, @Nullable Instant latest) {
        return new KeyTerms(
                expiresAt == null ? latest : expiry(expiresAt, latest),
                endUsers == null ? null : checked(endUsers, holder));
    }

    private static Instant expiry(String text, @Nullable Instant latest) {
        Instant wanted = timeOf(text)
                .filter(time -> time.isAfter(Instant.now()))
                .orElseThrow(() -> ProblemException.invalid(
                        "expiresAt must be a time in the future, such as 2040-01-31T12:00:00Z."));
        if (latest != null && wanted.isAfter(latest)) {
            throw new ProblemException(
                    403, "forbidden", "Your key expires at " + latest + ", and cannot make one that lasts longer.");
        }
        return wanted;
    }

    private static Optional<Instant> timeOf(String text) {
        try {
            // A year of more than four digits has a sign, and may be more than PostgreSQL can hold.
            return text.startsWith("+")
                    ? Optional.empty()
                    : Optional.of(OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.MILLIS));
        } catch (DateTimeParseException malformed) {
            return Optional.empty();
        }
    }

    private static EndUsers checked(EndUsers wanted, Caller backEnd) {
        if (backEnd.id().contains(EndUsers.SEPARATOR)) {
            throw ProblemException.invalid("With endUsers, user must have no " + EndUsers.SEPARATOR + " in it.");
        }
        if (backEnd.id().startsWith(WidgetTerms.BACK_END_PREFIX)) {
            throw ProblemException.invalid("With endUsers, user must not begin with " + WidgetTerms.BACK_END_PREFIX
                    + " since that names a widget's visitors.");
        }
        for (String role : wanted.roles()) {
            checkWord("A role", role);
            if (Caller.MANAGING_ROLES.contains(role)) {
                throw ProblemException.invalid("End users cannot have the role " + role + ".");
            }
            if (!DEFAULT_ROLES.contains(role) && !backEnd.roles().contains(role)) {
                throw ProblemException.invalid(
                        "The key must itself have the role " + role + " to give it to its end users.");
            }
        }
        return wanted.roles().isEmpty() ? new EndUsers(DEFAULT_ROLES) : wanted;
    }

    private static void checkText(String field, String text) {
        // Text that storing would alter could make two users one.
        if (text.isBlank()
                || text.length() > MAX_TEXT_LENGTH
                || text.chars().anyMatch(Character::isISOControl)
                || !StorableText.of(text).equals(text)) {
            throw ProblemException.invalid(field + " must have 1 to " + MAX_TEXT_LENGTH + " printable characters.");
        }
    }

    private static void checkAttribute(String attribute, @Nullable String value) {
        checkWord("An attribute's name", attribute);
        if (attribute.equals("id")) {
            throw ProblemException.invalid("No attribute may be called id: {user.id} is always the key's user.");
        }
        if (value == null) {
            throw ProblemException.invalid("\"attributes." + attribute + "\" must be a string.");
        }
    }

    private static void checkWord(String what, @Nullable String word) {
        if (!Names.isWord(word)) {
            throw ProblemException.invalid(what + " has 1 to 64 characters: letters, digits, _ and -.");
        }
    }
}
