package io.rookery.contracts.kafka;

import org.jspecify.annotations.Nullable;

/** What begins the name of each of an instance's topics and groups, so that instances can share a broker. */
public record KafkaPrefix(String value) {

    public static final String SETTING = "ROOKERY_KAFKA_PREFIX";
    public static final KafkaPrefix DEFAULT = new KafkaPrefix("rookery");

    public KafkaPrefix {
        if (!value.matches("[A-Za-z0-9]([\\w.-]{0,98}[A-Za-z0-9])?")) {
            throw new IllegalArgumentException(SETTING + " is \"" + value + "\". It takes up to 100 letters, digits,"
                    + " dots, hyphens and underscores, and begins and ends with a letter or digit.");
        }
    }

    public static KafkaPrefix of(@Nullable String setting) {
        return setting == null ? DEFAULT : new KafkaPrefix(setting);
    }

    /** The beginning of every name. */
    public String all() {
        return value + ".";
    }

    public String commands() {
        return all() + "commands";
    }

    public String events() {
        return all() + "events";
    }

    public String mail() {
        return all() + "mail";
    }

    public String config() {
        return all() + "config";
    }

    public String audit() {
        return all() + "audit";
    }

    /** The beginning of each project's task topic. */
    public String tasks() {
        return all() + "tasks.";
    }

    /** The beginning of each project's result topic. */
    public String results() {
        return all() + "results.";
    }
}
