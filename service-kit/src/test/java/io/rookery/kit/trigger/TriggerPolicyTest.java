package io.rookery.kit.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.rookery.contracts.http.Fault;
import io.rookery.contracts.json.Json;
import io.rookery.projectfile.spec.TriggerSpec;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriggerPolicyTest {
    @ParameterizedTest
    @CsvSource({
        "shop:orders,     shop,  orders,           true",
        "shop:orders,     shop2, orders,           false",
        "shop:orders,     shop,  orders2,          false",
        "shop:a.*,        shop,  ab,               false",
        "*:{project}.*,   shop,  shop.orders,      true",
        "*:{project}.*,   shop,  bank.orders,      false",
        "*:*,             shop,  anything,         true",
        "*:*,             shop,  rookery.commands, false",
        "*:{project}.*,   rookery, rookery.audit,  false",
        "*:*,             shop,  __consumer_offsets, false"
    })
    void aTopicMustBeListedForTheProject(String entry, String project, String topic, boolean allowed) {
        assertThat(TopicList.of("LIST", List.of(entry)).allows(project, topic)).isEqualTo(allowed);
    }

    @Test
    void anEntryWithoutAProjectStopsTheStart() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TopicList.of("LIST", List.of("orders")))
                .withMessageContaining("project:topic");
    }

    @Test
    void readingWritingAndTheFloorAreJudgedApart() {
        TriggerPolicy policy = new TriggerPolicy(Optional.of(List.of("shop:in")), Optional.of(List.of("shop:out")), 60);

        assertThat(faults(policy, "{'kafka': {'topic': 'in'}, 'results': {'topic': 'out'}}"))
                .isEmpty();
        assertThat(faults(policy, "{'kafka': {'topic': 'out'}, 'results': {'topic': 'in'}}"))
                .containsExactly("triggers.t.kafka.topic", "triggers.t.results.topic");
        assertThat(faults(policy, "{'cron': {'schedule': '* * * * *'}}")).isEmpty();
        assertThat(faults(policy, "{'cron': {'schedule': '0,59 0 * * * *'}}"))
                .containsExactly("triggers.t.cron.schedule");
        assertThat(faults(policy, "{'kafka': {'topic': 'out'}, 'enabled': false}"))
                .isEmpty();
    }

    private static List<String> faults(TriggerPolicy policy, String trigger) {
        return policy.faultsOf("shop", "t", Json.read(trigger.replace('\'', '"'), TriggerSpec.class)).stream()
                .map(Fault::path)
                .toList();
    }
}
