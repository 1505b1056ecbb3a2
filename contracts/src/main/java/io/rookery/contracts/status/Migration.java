package io.rookery.contracts.status;

import java.time.Instant;

/** One version of a service's database schema, as Flyway has applied it. */
public record Migration(String version, String description, Instant appliedAt, boolean succeeded) {}
