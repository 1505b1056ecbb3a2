package io.rookery.bridge.wire;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.bridge.remote.ToolServer;
import io.rookery.contracts.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The operator's file of stdio servers, in the form that desktop clients use. A project names one, and never a command. */
record ProgramList(Map<String, Program> mcpServers) {
    private static final Logger LOG = Logger.getLogger(ProgramList.class);

    /**
     * One entry.
     *
     * @param projects the names of those that may use it; left out, all
     * @param projectEnv the variables that a project may set
     */
    record Program(
            @Nullable String command,
            List<String> args,
            Map<String, String> env,
            @Nullable String cwd,
            @JsonSetter(nulls = Nulls.SET) @Nullable List<String> projects,
            List<String> projectEnv,
            @Nullable Integer idleSeconds) {

        Duration idleLimit() {
            return Duration.ofSeconds(requireNonNullElse(idleSeconds, 300));
        }
    }

    static ProgramList read(Path file) {
        try {
            return Json.MAPPER.readValue(Files.readAllBytes(file), ProgramList.class);
        } catch (NoSuchFileException none) {
            return new ProgramList(Map.of());
        } catch (IOException e) {
            // The parser's own message may quote a secret.
            LOG.errorf(
                    "%s cannot be read%s.",
                    file,
                    e instanceof JsonProcessingException json && json.getLocation() != null
                            ? " at line " + json.getLocation().getLineNr()
                            : "");
            throw ServerFailure.notRun("the operator's list of stdio servers cannot be read");
        }
    }

    Program permitted(ToolServer server, String project) {
        Program program = mcpServers.get(server.address());
        if (program == null
                || program.command() == null
                || (program.projects() != null && !program.projects().contains(project))) {
            throw ServerFailure.notRun(
                    "the operator's list of stdio servers has no " + server.address() + " for this project");
        }
        for (String variable : server.values().keySet()) {
            if (!program.projectEnv().contains(variable)) {
                throw ServerFailure.notRun("the operator does not let projects set its variable " + variable);
            }
        }
        return program;
    }
}
