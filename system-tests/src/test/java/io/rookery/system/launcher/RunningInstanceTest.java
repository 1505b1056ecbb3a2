package io.rookery.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rookery.system.support.Api;
import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunningInstanceTest {
    private final Stack stack = Stack.shared();

    @Test
    void theCallThatUpPrintsStreamsAnAnswerThroughAHandoffAndATool() {
        Programs.require("curl");
        Matcher call = Pattern.compile("(?s)Try it:\n(.*?)\n\n").matcher(stack.log("launcher"));
        assertThat(call.find()).isTrue();

        String stream = Programs.run("", "sh", "-c", call.group(1)).output();

        assertThat(stream)
                .containsSubsequence(
                        "agent.handoff",
                        "tool.called",
                        "calculator",
                        "tool.completed",
                        "message.delta",
                        "run.completed");
        assertThat(stream.substring(stream.lastIndexOf("run.completed"))).contains("420");
    }

    @Test
    void statusNamesEveryProcess() {
        Stack.Status status = stack.status();

        assertThat(status.processes().stream().map(Stack.Running::name))
                .containsOnly(
                        "launcher", "postgresql", "kafka", "gateway", "config", "agent-runtime", "mcp-bridge", "eval");
        assertThat(status.processes().stream().map(Stack.Running::pid))
                .doesNotHaveDuplicates()
                .allMatch(pid -> ProcessHandle.of(pid).isPresent());
        assertThat(Api.at(status.url()).get("/api/v1/health").status()).isEqualTo(200);
    }

    @Test
    void aSecondUpOnTheSameDataIsRefused() {
        assertThat(RefusalsTest.refusalOf(stack.command("up", "--no-build", "--detach", "--env-file", "/dev/null")))
                .contains("already running", "./rookery down");
        assertThat(RefusalsTest.refusalOf(stack.command("up", "--no-build", "--env-file", "/dev/null")))
                .contains("already running");
    }

    @Test
    void postgresqlIsDurableAndClosedToStrangers() {
        String withoutCredentials = "jdbc:" + stack.process("postgresql", 1).url();

        assertThat(stack.query("show fsync")).containsExactly("on");
        assertThat(stack.query("show synchronous_commit")).containsExactly("on");
        assertThat(stack.query("show listen_addresses")).containsExactly("127.0.0.1");
        assertThatThrownBy(() -> DriverManager.getConnection(withoutCredentials, "rookery", "wrong")
                        .close())
                .hasMessageContaining("password authentication failed");
    }

    @Test
    void kafkaCreatesNoTopicsByItself() throws ExecutionException, InterruptedException {
        ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", stack.kafka()))) {
            assertThat(admin.describeConfigs(List.of(broker))
                            .all()
                            .get()
                            .get(broker)
                            .get("auto.create.topics.enable")
                            .value())
                    .isEqualTo("false");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin.key", "admin.password", "internal.key", "encryption.key", "database.key"})
    void onlyTheOwnerCanReadAKey(String file) throws IOException {
        assertThat(Files.getPosixFilePermissions(stack.data().resolve(file)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
