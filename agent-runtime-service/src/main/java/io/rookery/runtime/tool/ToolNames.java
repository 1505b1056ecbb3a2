package io.rookery.runtime.tool;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives every tool a name that is unique and that all providers accept. The same tools always get the same names. */
final class ToolNames {
    private static final int MAX_LENGTH = 64;
    private static final int HASH_LENGTH = 8;
    private static final Pattern ACCEPTED = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,63}");

    private ToolNames() {}

    /** In the order of the candidates. */
    static Map<String, Candidate> assign(List<Candidate> candidates) {
        return assign(candidates, any -> false);
    }

    static Map<String, Candidate> assign(List<Candidate> candidates, Predicate<Candidate> mustQualify) {
        Map<String, List<Candidate>> rivals = candidates.stream().collect(Collectors.groupingBy(Candidate::name));
        Predicate<Candidate> keepsName = candidate -> !mustQualify.test(candidate)
                && ACCEPTED.matcher(candidate.name()).matches()
                && requireNonNull(rivals.get(candidate.name())).stream()
                                .filter(rival -> rival.rank().compareTo(candidate.rank()) <= 0)
                                .count()
                        == 1;
        Map<String, Long> claims = candidates.stream()
                .map(candidate -> keepsName.test(candidate) ? candidate.name() : qualified(candidate))
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        Map<String, Candidate> named = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            named.put(keepsName.test(candidate) ? candidate.name() : alias(candidate, claims), candidate);
        }
        return named;
    }

    private static String qualified(Candidate candidate) {
        return (candidate.owner() + "_" + candidate.name())
                .replaceAll("[^A-Za-z0-9_-]", "_")
                .replaceFirst("^[0-9-]", "_$0");
    }

    private static String alias(Candidate candidate, Map<String, Long> claims) {
        String qualified = qualified(candidate);
        if (qualified.length() <= MAX_LENGTH && claims.getOrDefault(qualified, 0L) == 1) {
            return qualified;
        }
        String hash = Digests.sha256Hex(Json.write(List.of(candidate.rank(), candidate.owner(), candidate.name())))
                .substring(0, HASH_LENGTH);
        return qualified.substring(0, Math.min(qualified.length(), MAX_LENGTH - HASH_LENGTH - 1)) + "_" + hash;
    }
}
