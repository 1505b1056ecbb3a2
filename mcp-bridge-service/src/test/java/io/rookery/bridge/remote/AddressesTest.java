package io.rookery.bridge.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
    private static final String SERVER = "https://crm.example.com/v1/sse";

    @ParameterizedTest
    @CsvSource({
        "/messages?id=1, https://crm.example.com/messages?id=1",
        "messages, https://crm.example.com/v1/messages",
        "HTTPS://CRM.example.com:443/a, HTTPS://CRM.example.com:443/a"
    })
    void anEndpointOnTheServersOriginIsTaken(String named, String resolved) {
        assertThat(Addresses.onSameOrigin(SERVER, named)).isEqualTo(resolved);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//other.example/a",
                "http://crm.example.com/a",
                "https://crm.example.com:8443/a",
                "https://crm.example.com@other.example/",
                "https://crm.example.com.other.example/",
                "javascript:alert(1)",
                "/a b"
            })
    void anyOtherIsRefused(String named) {
        assertThatThrownBy(() -> Addresses.onSameOrigin(SERVER, named)).hasMessageContaining("another origin");
    }
}
