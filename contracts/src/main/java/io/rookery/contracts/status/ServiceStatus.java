package io.rookery.contracts.status;

import java.util.List;

/**
 * How one service stands, as told by whichever of its replicas was asked.
 *
 * @param migrations oldest first; only the administrator is told of them
 */
public record ServiceStatus(String name, boolean ready, List<Migration> migrations) {}
