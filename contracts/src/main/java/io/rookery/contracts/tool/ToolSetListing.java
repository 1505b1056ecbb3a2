package io.rookery.contracts.tool;

import java.util.List;

/** The tools of a set as of now; {@code unreachable} are the servers whose tools are missing. */
public record ToolSetListing(List<CallableTool> tools, List<String> unreachable) {}
