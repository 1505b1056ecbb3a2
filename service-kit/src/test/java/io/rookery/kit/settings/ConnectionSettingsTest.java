package io.rookery.kit.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.ConfigSourceFactory;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionSettingsTest {

    private static final String REACTIVE = "quarkus.datasource.reactive.";

    @ParameterizedTest
    @ValueSource(strings = {"$$", "${HOME}", "${unset:x}", "a\\$b$", "\"; x=\"\\", "two\nlines"})
    void aPasswordArrivesAsItWasWritten(String password) {
        SmallRyeConfig config = given(Map.of(
                "ROOKERY_DATABASE_PASSWORD",
                password,
                "KAFKA_SASL_MECHANISM",
                "SCRAM-SHA-512",
                "ROOKERY_KAFKA_USER",
                "ann",
                "ROOKERY_KAFKA_PASSWORD",
                password));

        Password signIn = new Password(config.getValue("kafka.sasl.jaas.config", String.class));
        assertThat(config.getValue("quarkus.datasource.password", String.class)).isEqualTo(password);
        assertThat(JaasContext.loadClientContext(Map.of("sasl.jaas.config", signIn))
                        .configurationEntries()
                        .get(0)
                        .getOptions())
                .isEqualTo(Map.of("username", "ann", "password", password));
    }

    @Test
    void onlyTheVerifyingModesVerify() {
        String url = "postgresql://db/app?application_name=x&sslmode=";

        assertThat(DatabaseTls.settingsFor(url + "verify-full&sslrootcert=/a%20b.pem"))
                .containsEntry(REACTIVE + "url", "postgresql://db/app?application_name=x")
                .containsEntry(REACTIVE + "postgresql.ssl-mode", "require")
                .containsEntry(REACTIVE + "hostname-verification-algorithm", "HTTPS")
                .containsEntry(REACTIVE + "trust-certificate-pem.certs", "/a b.pem")
                .doesNotContainKey(REACTIVE + "trust-all");
        assertThat(DatabaseTls.settingsFor(url + "verify-ca")).doesNotContainKey(REACTIVE + "trust-all");
        assertThat(DatabaseTls.settingsFor(url + "require")).containsEntry(REACTIVE + "trust-all", "true");
        assertThat(DatabaseTls.settingsFor("postgresql://db/app")).isEmpty();
    }

    @Test
    void whatWouldSilentlyLeaveAConnectionOpenIsRefused() {
        assertThatThrownBy(() -> DatabaseTls.settingsFor("postgresql://db/app?sslmode=full"))
                .hasMessageContaining("verify-full");
        assertThatThrownBy(() -> DatabaseTls.settingsFor("postgresql://db/app?sslrootcert=/ca.pem"))
                .hasMessageContaining("add sslmode");
        assertThatThrownBy(() -> given(Map.of("ROOKERY_KAFKA_USER", "ann")))
                .hasMessageContaining("KAFKA_SASL_MECHANISM");
    }

    @Test
    void aBuildGetsNothingFromItsEnvironment() {
        SmallRyeConfig config =
                given(Map.of("ROOKERY_DATABASE_URL", "postgresql://db/app?sslmode=require"), new ConnectionSettings());

        assertThat(config.getOptionalValue(REACTIVE + "trust-all", String.class))
                .isEmpty();
    }

    private static SmallRyeConfig given(Map<String, String> environment) {
        return given(environment, ConnectionSettings::derive);
    }

    private static SmallRyeConfig given(Map<String, String> environment, ConfigSourceFactory settings) {
        return new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withInterceptors(new LiteralEnvironment())
                .withSources(settings)
                .withSources(new EnvConfigSource(environment, EnvConfigSource.ORDINAL))
                .withDefaultValue("quarkus.datasource.password", "${rookery.database-password}")
                .build();
    }
}
