package io.rookery.bridge.wire;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.rookery.bridge.remote.ServerFailure;
import io.rookery.bridge.remote.ToolServer;
import io.rookery.kit.config.ConfigCache;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Starts stdio servers from the operator's list, which is read anew for each start. */
@Singleton
public class Programs {
    private static final Logger LOG = Logger.getLogger(Programs.class);

    /** All that a program gets of the bridge's own environment, which holds Rookery's keys. */
    private static final Set<String> INHERITED = Set.of("PATH", "HOME", "LANG", "TMPDIR");

    private final ConfigCache config;
    private final Optional<Path> list;
    private final int limit;
    private final Set<StdioWire> running = ConcurrentHashMap.newKeySet();

    Programs(
            ConfigCache config,
            MeterRegistry meters,
            @ConfigProperty(name = "rookery.stdio-servers") Optional<Path> list,
            @ConfigProperty(name = "rookery.stdio-processes", defaultValue = "64") int limit) {
        this.config = config;
        this.list = list;
        this.limit = limit;
        meters.gaugeCollectionSize("rookery.tool.processes", List.of(), running);
    }

    public boolean areAllTaken() {
        return running.size() >= limit;
    }

    public Uni<Wire> start(ToolServer server) {
        return config.project(server.project())
                .onFailure()
                .transform(failure -> ServerFailure.notRun("its project could not be read"))
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(project -> start(
                        server,
                        list.map(ProgramList::read)
                                .orElse(new ProgramList(Map.of()))
                                .permitted(server, project.name())));
    }

    /** Runs after the calls in flight have had their time. */
    void stop(@Observes @Priority(Integer.MAX_VALUE) ShutdownEvent event) {
        running.forEach(StdioWire::terminate);
    }

    private synchronized Wire start(ToolServer server, ProgramList.Program program) {
        if (areAllTaken()) {
            throw ServerFailure.notRun("all " + limit + " processes for stdio servers are busy");
        }
        List<String> command = Stream.concat(Stream.ofNullable(program.command()), program.args().stream())
                .toList();
        // Its errors are dropped, because they may repeat a secret that it was given.
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(new File(requireNonNullElse(program.cwd(), System.getProperty("java.io.tmpdir"))))
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().retainAll(INHERITED);
        try {
            builder.environment().putAll(program.env());
            builder.environment().putAll(server.values());
            StdioWire wire = new StdioWire(builder.start(), server.address(), program.idleLimit(), running::remove);
            running.add(wire);
            wire.listen();
            return wire;
        } catch (IOException | IllegalArgumentException e) {
            LOG.errorf(
                    "The stdio server %s cannot be started: %s",
                    server.address(), e instanceof IOException ? e.getMessage() : "a variable holds NUL");
            throw ServerFailure.notRun("its program cannot be started");
        }
    }
}
