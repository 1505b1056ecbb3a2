package io.rookery.runtime.model.bedrock;

import io.rookery.runtime.model.catalog.Endpoint;
import java.util.stream.Stream;

/** The makers whose models differ behind Converse. A model's id tells which it is; the ARN of an application's profile does not. */
enum Family {
    CLAUDE("anthropic.claude"),
    NOVA_2("amazon.nova-2"),
    NOVA("amazon.nova"),
    GPT_OSS("openai.gpt-oss"),
    LLAMA("meta.llama"),
    MISTRAL("mistral."),
    OTHER("");

    private final String mark;

    Family(String mark) {
        this.mark = mark;
    }

    static Family of(Endpoint endpoint) {
        return Stream.of(values())
                .filter(family -> endpoint.model().contains(family.mark))
                .findFirst()
                .orElseThrow();
    }

    boolean isNova() {
        return this == NOVA || this == NOVA_2;
    }

    boolean takesResultStatus() {
        return this == CLAUDE || isNova();
    }

    boolean takesTextBesideCalls() {
        return this != LLAMA && this != MISTRAL;
    }
}
