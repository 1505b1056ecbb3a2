package io.rookery.projectfile.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Builds the tree from YAML 1.2, with anchors, aliases and merge keys. It works on the parser's events, because the
 * library's own tree has no bound on depth or on what aliases stand for, and stops at the first repeated key.
 */
final class YamlDocument {
    private static final String MERGE_KEY = "<<";
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
    private static final Set<String> BOOLEANS = Set.of("true", "True", "TRUE", "false", "False", "FALSE");
    /** Digits after a leading zero are a postcode or an account sooner than a number, and stay text. */
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\.\\d++|(0|[1-9]\\d*+)(\\.\\d*+)?)([eE][-+]?\\d++)?");

    /** As in text copied from a web page. It cannot be seen, and breaks the syntax further on. */
    private static final Pattern NO_BREAK_SPACE_IN_SYNTAX = Pattern.compile("(?m)(:|^ *+-?)\\xA0");

    private static final Set<String> TAGS = Stream.of(Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.MAP, Tag.SEQ)
            .map(Tag::getValue)
            .collect(Collectors.toUnmodifiableSet());

    private final String text;
    private final Iterator<Event> events;
    private final Faults errors;
    private final Allowance allowance = new Allowance();
    private final Map<String, JsonNode> anchors = new HashMap<>();

    YamlDocument(String text, Faults errors) {
        // With a smaller buffer the library copies a long word again for every piece of it that it reads.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 2)
                .setCodePointLimit(Allowance.MAX_BYTES)
                .build();
        this.text = text;
        this.events = new Parse(settings).parseString(text).iterator();
        this.errors = errors;
    }

    JsonNode read() {
        try {
            return onlyDocument();
        } catch (MarkedYamlEngineException e) {
            throw broken(e.getProblemMark(), causeOf(e));
        } catch (ReaderException e) {
            long line = lineAt(text.indexOf(e.getCodePoint()));
            throw Syntax.YAML.malformed(String.format(
                    Locale.ROOT,
                    "The YAML has the control character U+%04X on line %d. Remove it, and save the file as UTF-8.",
                    e.getCodePoint(),
                    line));
        } catch (YamlEngineException | IllegalArgumentException e) {
            // The scanner lets the second through for an escape that is no character, such as \UFFFFFFFF.
            throw broken(Optional.empty(), String.valueOf(e.getMessage()));
        }
    }

    private JsonNode onlyDocument() {
        JsonNode document = NullNode.getInstance();
        while (events.hasNext()) {
            Event event = events.next();
            if (event instanceof NodeEvent) {
                JsonNode next = value(event, Place.ROOT);
                if (!document.isNull() && !next.isNull()) {
                    throw broken(event.getStartMark(), "a second document begins, and a file holds only one");
                }
                document = next.isNull() ? document : next;
            }
        }
        return document;
    }

    private JsonNode value(Event event, Place place) {
        if (event instanceof AliasEvent alias) {
            return anchored(alias, place);
        }
        allowance.spendValue(place);
        JsonNode value;
        if (event instanceof ScalarEvent scalar) {
            checkTag(scalar.getTag(), event);
            value = scalar(scalar, place);
        } else {
            checkTag(((CollectionStartEvent) event).getTag(), event);
            value = event.getEventId() == Event.ID.MappingStart ? object(place) : list(place);
        }
        // An anchor counts from the end of its value, so no value can hold itself.
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), value));
        return value;
    }

    private JsonNode anchored(AliasEvent alias, Place place) {
        String name = alias.getAlias().getValue();
        JsonNode value = anchors.get(name);
        if (value == null) {
            throw broken(
                    alias.getStartMark(),
                    "the alias " + Faults.quote("*" + name)
                            + " has no finished anchor before it. If it is text, put it in quotes");
        }
        allowance.spendAgain(value, place);
        return value;
    }

    private JsonNode scalar(ScalarEvent scalar, Place place) {
        String value = scalar.getValue();
        allowance.spendText(value);
        if (scalar.getTag().map(Tag.STR.getValue()::equals).orElse(!scalar.isPlain())) {
            return TextNode.valueOf(value);
        }
        if (NULLS.contains(value)) {
            return NullNode.getInstance();
        }
        if (BOOLEANS.contains(value)) {
            return BooleanNode.valueOf(Boolean.parseBoolean(value));
        }
        return NUMBER.matcher(value).matches() ? Numbers.parse(value, place) : TextNode.valueOf(value);
    }

    private JsonNode list(Place place) {
        ArrayNode list = Json.MAPPER.createArrayNode();
        for (Event event = events.next(); event.getEventId() != Event.ID.SequenceEnd; event = events.next()) {
            list.add(value(event, place.at(list.size())));
        }
        return list;
    }

    private JsonNode object(Place place) {
        ObjectNode object = Json.object();
        Set<String> written = new HashSet<>();
        for (Event event = events.next(); event.getEventId() != Event.ID.MappingEnd; event = events.next()) {
            String key = key(event, place);
            if (!written.add(key)) {
                int line = event.getStartMark().orElseThrow().getLine() + 1;
                errors.add(place.at(key), Syntax.repeatedKey(line));
            }
            JsonNode value = value(events.next(), place.at(key));
            if (key.equals(MERGE_KEY) && event instanceof ScalarEvent scalar && scalar.isPlain()) {
                merge(value, object, place.at(key));
            } else {
                object.set(key, value);
            }
        }
        return object;
    }

    /** A key is the text that was written, whatever it looks like. */
    private String key(Event event, Place parent) {
        String key;
        if (event instanceof ScalarEvent scalar) {
            key = scalar.getValue();
            scalar.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), TextNode.valueOf(key)));
        } else {
            JsonNode value = value(event, parent.at("?"));
            if (value.isContainerNode()) {
                throw broken(
                        event.getStartMark(),
                        "a key must be text. If this is text that begins with {, put it in quotes");
            }
            key = value.asText();
        }
        allowance.spendKey(key);
        return key;
    }

    private void merge(JsonNode value, ObjectNode into, Place place) {
        Iterable<JsonNode> sources = value.isArray() ? value : List.of(value);
        for (JsonNode source : sources) {
            if (source.isObject()) {
                source.forEachEntry(into::putIfAbsent);
            } else {
                errors.add(place, "A merge key takes a map or a list of maps, as in <<: *name.");
            }
        }
    }

    private static void checkTag(Optional<String> tag, Event event) {
        if (tag.isPresent() && !TAGS.contains(tag.get())) {
            throw broken(
                    event.getStartMark(),
                    "the tag " + Faults.quote(tag.get()) + " is not supported. If it is text, put it in quotes");
        }
    }

    private String causeOf(MarkedYamlEngineException failure) {
        String problem = String.valueOf(failure.getProblem());
        Matcher pasted = NO_BREAK_SPACE_IN_SYNTAX.matcher(text);
        if (pasted.find()) {
            return problem + "; line " + lineAt(pasted.start()) + " has a no-break space where YAML wants a plain one";
        }
        if (problem.contains("'`'")) {
            return "a value cannot begin with a backtick. Remove the Markdown fence, or put the text in quotes";
        }
        if (problem.contains("TAB")) {
            return "a tab stands where YAML wants spaces";
        }
        if (problem.contains("mapping values are not allowed")) {
            return "a colon stands where no key can. Check the indentation, and put text that holds \": \" in quotes";
        }
        String context = failure.getContext();
        if (context == null || context.isEmpty()) {
            return problem;
        }
        String start = failure.getContextMark()
                .map(mark -> " that begins on line " + (mark.getLine() + 1))
                .orElse("");
        return problem + ", " + context + start;
    }

    private long lineAt(int index) {
        return 1
                + text.chars()
                        .limit(Math.max(0, index))
                        .filter(unit -> unit == '\n')
                        .count();
    }

    private static ProblemException broken(Optional<Mark> mark, String cause) {
        String where = mark.map(at -> " at line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1))
                .orElse("");
        return Syntax.YAML.malformed("The YAML is broken" + where + ": " + cause + ".");
    }
}
