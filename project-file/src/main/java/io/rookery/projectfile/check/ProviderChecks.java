package io.rookery.projectfile.check;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.projectfile.document.Faults;
import io.rookery.projectfile.document.Place;
import io.rookery.projectfile.provider.Regions;
import io.rookery.projectfile.text.References;
import java.util.stream.Stream;

/** Checks that each provider has the address and the credentials that its protocol needs, and none that it would ignore. */
final class ProviderChecks {

    private static final String NOTHING_AMBIENT =
            " A project never uses the credentials of the machine that it runs on.";

    private final Faults errors;

    ProviderChecks(Faults errors) {
        this.errors = errors;
    }

    void run(JsonNode document) {
        Nodes.eachEntry(document, Place.ROOT, "providers", (provider, place) -> {
            switch (provider.path("protocol").asText()) {
                case "vertex" -> checkVertex(provider, place);
                case "bedrock" -> checkBedrock(provider, place);
                case "openai", "responses", "anthropic", "gemini", "ollama" -> {
                    require(provider, place, "baseUrl", "the address of the API.");
                    refuse(provider, place, "region", "cloudProject", "serviceAccount", "accessKey");
                }
                default -> {
                    // The schema has reported it.
                }
            }
        });
    }

    private void checkVertex(JsonNode provider, Place place) {
        checkRegion(provider, place, "europe-west4 or global");
        refuse(provider, place, "apiKey", "accessKey");
        require(provider, place, "serviceAccount", "${secret:NAME} of a service account's JSON key." + NOTHING_AMBIENT);
        Nodes.ifText(provider, place, "serviceAccount", (text, at) -> {
            if (References.SECRET.in(text).size() != 1
                    || !References.SECRET.fill(text, name -> "").isEmpty()) {
                errors.add(at, "Must be ${secret:NAME}. Keep the service account's JSON key in that secret.");
            }
        });
    }

    private void checkBedrock(JsonNode provider, Place place) {
        checkRegion(provider, place, "eu-central-1");
        refuse(provider, place, "cloudProject", "serviceAccount");
        if (!provider.has("apiKey")) {
            require(provider, place, "accessKey", "AWS access keys, or else an apiKey of Bedrock." + NOTHING_AMBIENT);
        } else if (provider.has("accessKey")) {
            errors.add(place.at("apiKey"), "Give apiKey or accessKey, not both.");
        }
    }

    private void checkRegion(JsonNode provider, Place place, String example) {
        require(provider, place, "region", "a region such as " + example + ".");
        Nodes.ifText(provider, place, "region", (region, at) -> {
            if (!Regions.isName(region)) {
                errors.add(at, "Must be the name of a region, such as " + example + ".");
            }
        });
    }

    private void require(JsonNode provider, Place place, String key, String what) {
        if (!provider.has(key)) {
            errors.add(place.at(key), "This protocol needs " + what);
        }
    }

    private void refuse(JsonNode provider, Place place, String... keys) {
        Stream.of(keys)
                .filter(provider::has)
                .forEach(key -> errors.add(place.at(key), "This protocol has no use for it. Remove it."));
    }
}
