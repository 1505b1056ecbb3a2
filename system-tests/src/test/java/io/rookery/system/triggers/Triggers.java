package io.rookery.system.triggers;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.contracts.http.Page;
import io.rookery.contracts.json.Json;
import io.rookery.contracts.trigger.TriggerState;
import io.rookery.system.support.Await;
import io.rookery.system.support.TestProject;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/** A project's triggers, as its editors see them. */
record Triggers(TestProject project) {
    TriggerState named(String name) {
        return Json.MAPPER
                .convertValue(project.admin().get("/triggers").ok().json(), new TypeReference<Page<TriggerState>>() {})
                .items()
                .stream()
                .filter(trigger -> trigger.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    TriggerState await(String name, String what, Predicate<TriggerState> wanted) {
        return Await.value(what, () -> named(name), wanted);
    }

    /** Saves the file, and waits until the runtime has heard of that. The trigger's description tells. */
    void save(String name, String yaml) {
        String mark = UUID.randomUUID().toString();
        ObjectNode file = project.file(yaml);
        file.withObject("/triggers/" + name).put("description", mark);
        project.admin().put("", file).ok();
        await(name, "the revision to be known", trigger -> mark.equals(trigger.description()));
    }

    List<JsonNode> runsOf(String name) {
        return project.admin()
                .get("/runs?trigger=" + name)
                .ok()
                .json()
                .path("items")
                .valueStream()
                .toList();
    }
}
