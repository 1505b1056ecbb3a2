package io.rookery.kit.trigger;

import io.rookery.contracts.kafka.Topics;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The operator's list of topics. An entry is {@code project:topic}; in both, {@code *} stands for any characters, and in
 * the topic {@code {project}} for the project's name.
 */
record TopicList(List<String> entries) {
    private static final Pattern ENTRY = Pattern.compile("[a-z0-9*-]+:([\\w.*-]|\\{project})+");
    /** Whoever could name these would act as any user, or in another project. */
    private static final Pattern RESERVED =
            Pattern.compile("((rookery|%s)[._]|__).*".formatted(Pattern.quote(Topics.PREFIX.value())));

    static TopicList of(String variable, List<String> written) {
        List<String> entries = written.stream().map(String::strip).toList();
        for (String entry : entries) {
            if (!ENTRY.matcher(entry).matches()) {
                throw new IllegalArgumentException(variable + " has \"" + entry
                        + "\". An entry is project:topic, such as shop:orders or *:{project}.*");
            }
        }
        return new TopicList(entries);
    }

    boolean allows(String project, String topic) {
        String wanted = project + ":" + topic;
        return !RESERVED.matcher(topic).matches()
                && entries.stream()
                        .anyMatch(entry -> wanted.matches(entry.replace("{project}", project)
                                .replace(".", "\\.")
                                .replace("*", ".*")));
    }
}
