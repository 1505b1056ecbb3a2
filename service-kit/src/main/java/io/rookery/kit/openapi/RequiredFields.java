package io.rookery.kit.openapi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.FieldInfo;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.RecordComponentInfo;
import org.jspecify.annotations.Nullable;

/**
 * Tells the OpenAPI document what the records already say: which fields of an answer are always there, and which can be
 * null. Left alone, it calls every field optional, and generated clients have to doubt them all.
 */
@OpenApiFilter(OpenApiFilter.RunStage.BUILD)
public class RequiredFields implements OASFilter {
    private static final DotName NULLABLE = DotName.createSimple(Nullable.class);

    /** A schema's name may be made up, as for a generic record, so records are found by the names of their fields. */
    private final Map<Set<String>, List<ClassInfo>> records;

    public RequiredFields(IndexView index) {
        records = index.getKnownClasses().stream()
                .filter(type -> type.isRecord() && type.name().toString().startsWith("io.rookery."))
                // The others are in no documented answer, though one may have the same fields.
                .filter(type -> Modifier.isPublic(type.flags()))
                .collect(Collectors.groupingBy(type -> type.recordComponents().stream()
                        .map(RecordComponentInfo::name)
                        .collect(Collectors.toSet())));
    }

    @Override
    public void filterOpenAPI(OpenAPI document) {
        if (document.getPaths() == null) {
            return;
        }
        if (document.getComponents() == null || document.getComponents().getSchemas() == null) {
            return;
        }
        Map<String, Schema> schemas = document.getComponents().getSchemas();
        // A request may leave out a list, which its record then has as an empty one.
        Set<String> requests = new HashSet<>();
        document.getPaths().getPathItems().values().stream()
                .flatMap(path -> path.getOperations().values().stream())
                .map(Operation::getRequestBody)
                .filter(body -> body != null && body.getContent() != null)
                .flatMap(body -> body.getContent().getMediaTypes().values().stream())
                .forEach(type -> gather(type.getSchema(), schemas, requests));
        schemas.forEach((name, schema) -> {
            if (!requests.contains(name) && schema.getProperties() != null) {
                mark(schema, records.getOrDefault(schema.getProperties().keySet(), List.of()));
            }
        });
    }

    private static void gather(@Nullable Schema schema, Map<String, Schema> schemas, Set<String> found) {
        if (schema == null) {
            return;
        }
        String name = requireNonNullElse(schema.getRef(), "").replaceFirst(".*/", "");
        if (found.add(name)) {
            gather(schemas.get(name), schemas, found);
        }
        gather(schema.getItems(), schemas, found);
        if (schema.getProperties() != null) {
            schema.getProperties().values().forEach(property -> gather(property, schemas, found));
        }
    }

    private static void mark(Schema schema, List<ClassInfo> candidates) {
        for (Map.Entry<String, Schema> property :
                List.copyOf(schema.getProperties().entrySet())) {
            List<FieldInfo> fields = candidates.stream()
                    .map(type -> type.field(property.getKey()))
                    .toList();
            if (fields.isEmpty() || !fields.stream().allMatch(RequiredFields::isAlwaysWritten)) {
                continue;
            }
            if (schema.getRequired() == null || !schema.getRequired().contains(property.getKey())) {
                schema.addRequired(property.getKey());
            }
            if (fields.stream().anyMatch(RequiredFields::isNullable)) {
                Schema nothing = OASFactory.createSchema().addType(Schema.SchemaType.NULL);
                schema.addProperty(
                        property.getKey(), OASFactory.createSchema().anyOf(List.of(property.getValue(), nothing)));
            }
        }
    }

    private static boolean isNullable(FieldInfo field) {
        return field.type().hasAnnotation(NULLABLE);
    }

    private static boolean isAlwaysWritten(FieldInfo field) {
        return Optional.ofNullable(field.declaredAnnotation(JsonInclude.class))
                .or(() -> Optional.ofNullable(field.declaringClass().declaredAnnotation(JsonInclude.class)))
                .map(AnnotationInstance::value)
                .map(inclusion -> inclusion.asEnum().equals(JsonInclude.Include.ALWAYS.name()))
                .orElse(!isNullable(field));
    }
}
