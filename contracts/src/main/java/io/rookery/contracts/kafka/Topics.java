package io.rookery.contracts.kafka;

import java.util.UUID;

public final class Topics {
    public static final KafkaPrefix PREFIX = KafkaPrefix.of(System.getenv(KafkaPrefix.SETTING));

    public static final String COMMANDS = PREFIX.commands();
    public static final String EVENTS = PREFIX.events();
    public static final String MAIL = PREFIX.mail();
    public static final String CONFIG = PREFIX.config();
    public static final String AUDIT = PREFIX.audit();
    public static final String TASKS_PREFIX = PREFIX.tasks();
    public static final String RESULTS_PREFIX = PREFIX.results();

    /** Stored with every run, so it can never change. It is also the most runtime replicas that can share the work. */
    public static final int COMMAND_PARTITIONS = 32;

    /** Anything larger travels by reference. */
    public static final int MAX_PAYLOAD_BYTES = 512 * 1024;

    private Topics() {}

    /** The partition of {@link #COMMANDS} whose holder owns the session. */
    public static int partitionOf(UUID session) {
        return Math.floorMod(session.getLeastSignificantBits(), COMMAND_PARTITIONS);
    }
}
