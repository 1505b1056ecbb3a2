package io.rookery.eval.suite;

import io.rookery.contracts.http.Fault;
import java.util.List;

/** {@code cases} is how many the suite now has. */
public record SuiteSaved(String name, int version, int cases, List<Fault> warnings) {}
