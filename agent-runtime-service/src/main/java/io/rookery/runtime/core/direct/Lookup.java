package io.rookery.runtime.core.direct;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rookery.runtime.core.frame.Step;

/** Finds a tool in its server's list, and checks the arguments. It closes with a reply that holds the planned call. */
public record Lookup(String tool, ObjectNode arguments) implements Step {}
