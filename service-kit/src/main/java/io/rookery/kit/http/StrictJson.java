package io.rookery.kit.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads JSON that comes from outside. Whatever is wrong with it is a refusal that names the cause. */
public final class StrictJson {
    public static final int MAX_NESTING = 64;
    private static final int MAX_EXPONENT = 9999;

    private static final JsonFactory PARSERS = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final ObjectMapper MAPPER = strictMapper();

    private StrictJson() {}

    public static <T> T read(byte[] body, Class<T> type) {
        return bind(parse(body), type);
    }

    public static ObjectNode parse(byte[] body) {
        if (parseValue(body) instanceof ObjectNode object) {
            return object;
        }
        throw ProblemException.invalid("Expected a JSON object.");
    }

    /** Any JSON value; a missing node if there is nothing but space. */
    public static JsonNode parseValue(byte[] body) {
        try (JsonParser parser = PARSERS.createParser(body)) {
            JsonNode tree = requireNonNullElse(MAPPER.readTree(parser), MAPPER.missingNode());
            checkNumbers(tree);
            return tree;
        } catch (StreamConstraintsException e) {
            throw malformed(
                    "The JSON is nested more than " + MAX_NESTING + " deep, or holds an overlong name or number.");
        } catch (MismatchedInputException e) {
            throw malformed("The JSON goes on after its end" + place(e.getLocation()) + ".");
        } catch (JsonProcessingException e) {
            String cause = e.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
            throw malformed("The JSON is broken" + place(e.getLocation()) + ": " + cause);
        } catch (IOException | NumberFormatException e) {
            throw malformed("The JSON cannot be read: " + e.getMessage());
        }
    }

    public static <T> T bind(ObjectNode object, Class<T> type) {
        try {
            return MAPPER.treeToValue(object, type);
        } catch (UnrecognizedPropertyException e) {
            String known = e.getKnownPropertyIds().stream()
                    .map(String::valueOf)
                    .sorted()
                    .collect(Collectors.joining(", "));
            throw ProblemException.invalid("Unknown field \"" + path(e) + "\". The fields are: " + known + ".");
        } catch (MismatchedInputException e) {
            throw ProblemException.invalid("\"" + path(e) + "\" must be " + describe(e.getTargetType()) + ".");
        } catch (JsonMappingException e) {
            throw ProblemException.invalid("\"" + path(e) + "\" has a value that is not allowed.");
        } catch (JsonProcessingException e) {
            throw ProblemException.invalid(e.getOriginalMessage());
        }
    }

    // A few bytes can spell a number that cannot be written back, or that takes minutes to compare.
    private static void checkNumbers(JsonNode value) {
        if (value.isBigDecimal() && Math.abs((long) value.decimalValue().scale()) > MAX_EXPONENT) {
            throw malformed("The JSON holds a number with an exponent beyond " + MAX_EXPONENT + ".");
        }
        value.forEach(StrictJson::checkNumbers);
    }

    private static ProblemException malformed(String detail) {
        return new ProblemException(400, "malformed_json", detail);
    }

    private static String place(@Nullable JsonLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static String path(JsonMappingException failure) {
        return failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
    }

    private static String describe(@Nullable Class<?> type) {
        if (type == String.class) {
            return "a string";
        }
        if (type == Double.class || type == BigDecimal.class) {
            return "a number";
        }
        if (type == Boolean.class || type == boolean.class) {
            return "true or false";
        }
        if (type == Integer.class) {
            return "a whole number";
        }
        if (type != null && type.isEnum()) {
            JsonNode choices = MAPPER.valueToTree(type.getEnumConstants());
            return choices.valueStream().map(JsonNode::asText).collect(Collectors.joining(", ", "one of: ", ""));
        }
        return type != null && Collection.class.isAssignableFrom(type) ? "a list" : "an object";
    }

    private static ObjectMapper strictMapper() {
        ObjectMapper mapper = Json.MAPPER
                .copy()
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
        for (CoercionInputShape shape : List.of(
                CoercionInputShape.Integer,
                CoercionInputShape.Float,
                CoercionInputShape.Boolean,
                CoercionInputShape.String)) {
            mapper.coercionConfigDefaults().setCoercion(shape, CoercionAction.Fail);
        }
        mapper.coercionConfigFor(com.fasterxml.jackson.databind.type.LogicalType.Float)
                .setCoercion(CoercionInputShape.Integer, CoercionAction.TryConvert);
        return mapper;
    }
}
