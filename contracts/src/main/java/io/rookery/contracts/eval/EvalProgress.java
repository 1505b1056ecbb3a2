package io.rookery.contracts.eval;

import java.util.UUID;

/** How far an eval run or a replay has come. {@code total} counts each repeat of a case. */
public record EvalProgress(UUID id, EvalStatus status, int done, int total) {}
