package io.rookery.bridge.remote;

import io.rookery.projectfile.spec.ToolServerSpec;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * A project's server, ready to be called by one user. Equal values may share a listing.
 *
 * @param project the project's id
 * @param address its URL or, if it is a {@code program}, its name on the operator's list
 * @param values its headers or, of a program, its environment; with secrets and the user's attributes filled in
 * @param secrets the values of those secrets
 */
public record ToolServer(
        UUID project,
        String name,
        ToolServerSpec.Speaks protocol,
        boolean program,
        String address,
        Map<String, String> values,
        Set<String> secrets,
        Duration timeout) {

    @Override
    public String toString() {
        return "ToolServer[" + project + ", " + name + "]";
    }
}
