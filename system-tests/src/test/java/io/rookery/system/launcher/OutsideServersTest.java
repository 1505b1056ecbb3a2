package io.rookery.system.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.support.OwnStack;
import io.rookery.system.support.Programs;
import io.rookery.system.support.ScriptedModel;
import io.rookery.system.support.Stack;
import io.rookery.system.trust.OperatorsRules;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;

/** One launcher runs only PostgreSQL and Kafka, and is killed. Another runs an operator's services on those. */
@OwnStack
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class OutsideServersTest {
    /** Has what a URL, a {@code .env} file and Quarkus's configuration each give a meaning of their own. */
    private static final String PASSWORD = "p@ss/#$$w${o}r\\d%";

    private static final String DATABASE = "app";

    @AutoClose
    private static final ScriptedModel operatorsModel = ScriptedModel.echoing();

    @AutoClose
    private static Stack servers;

    @AutoClose
    private static Stack stack;

    private static List<ProcessHandle> orphans;

    @BeforeAll
    static void start() throws IOException {
        servers = Processes.withoutServices(Stack.named("servers")).start();
        servers.query("create role tenant login password '" + PASSWORD + "'");
        servers.query("create database " + DATABASE + " owner tenant");
        orphans = Processes.of(servers);
        servers.kill("launcher", 1);
        servers.start();

        stack = OperatorsRules.setUp(Stack.named("outside"), operatorsModel)
                .withDatabase(() -> servers.database(DATABASE))
                .environment("ROOKERY_KAFKA_BROKERS", servers.kafka());
        Files.writeString(
                stack.envFile(),
                "# Ours\r\nexport ROOKERY_DATABASE_URL='%s'\r\nROOKERY_KAFKA_BROKERS=overridden\r\n"
                        .formatted(databaseUrl(PASSWORD)));
        stack.start();
    }

    @Test
    void upClearsAwayWhatAKilledLauncherLeftAndKeepsItsData() {
        Processes.awaitGone(orphans);
        assertThat(servers.query("select datname from pg_database")).contains(DATABASE);
    }

    @Test
    void aWrongPasswordIsRefused() throws IOException {
        try (Stack mistaken = Stack.named("refused")) {
            Files.writeString(mistaken.envFile(), "ROOKERY_DATABASE_URL=" + databaseUrl("wrong"));

            assertThat(RefusalsTest.refusalOf(mistaken.up())).contains("password authentication failed");
        }
    }

    @Test
    void anInstanceRunsOnTheDatabaseAndBrokersNamedInItsEnvFile() {
        stack.admin()
                .put(
                        "/api/v1/projects/sums",
                        Map.of(
                                "defaultModel",
                                "demo",
                                "agents",
                                Map.of("clerk", Map.of("tools", List.of("calculator")))))
                .ok();

        JsonNode run = stack.admin()
                .post("/api/v1/projects/sums/runs", Map.of("input", "What is 17.5% of 2400?"))
                .ok()
                .json();

        assertThat(run.path("output").asText()).contains("420");
        assertThat(stack.kafka()).isEqualTo(servers.kafka());
        assertThat(stack.status().processes().stream().map(Stack.Running::name)).doesNotContain("postgresql", "kafka");
        assertThat(servers.query(
                        "select distinct usename from pg_stat_activity where datname = ? and usename is not null",
                        DATABASE))
                .containsExactly("tenant");
    }

    @Nested
    @Order(1)
    class Rules extends OperatorsRules {
        Rules() {
            super(stack, servers, operatorsModel);
        }
    }

    @Nested
    @Order(2)
    class Stopping {
        @Test
        void downClearsAwayWhatAKilledLauncherLeft() {
            stack.close();
            List<ProcessHandle> left = Processes.of(servers);
            servers.kill("launcher", 1);

            assertThat(Programs.run("", servers.command("status")).output())
                    .contains("The launcher is gone", "./rookery down");
            servers.stop();

            Processes.awaitGone(left);
        }
    }

    private static String databaseUrl(String password) {
        return "postgresql://tenant:%s@%s/%s"
                .formatted(
                        URLEncoder.encode(password, UTF_8),
                        URI.create(servers.process("postgresql", 1).url()).getAuthority(),
                        DATABASE);
    }
}
