package io.rookery.config.revision;

import io.rookery.contracts.http.Fault;
import java.util.List;

/** What a save would say of a file. */
public record Verdict(List<Fault> errors, List<Fault> warnings) {}
