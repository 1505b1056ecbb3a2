package io.rookery.contracts.eval;

import org.jspecify.annotations.Nullable;

/** {@code revision} may be a draft; left out, it is the live one. */
public record EvalRunRequest(@Nullable Integer revision) {}
