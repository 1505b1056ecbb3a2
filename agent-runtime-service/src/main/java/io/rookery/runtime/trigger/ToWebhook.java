package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.json.Json;
import io.rookery.kit.config.ConfigCache;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.outbox.Parcel;
import io.rookery.runtime.task.Origin;
import io.rookery.runtime.webhook.Post;
import io.rookery.runtime.webhook.Receivers;
import io.rookery.runtime.webhook.WebhookCarrier;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Takes a trigger's results to its webhook. */
@Singleton
class ToWebhook extends WebhookCarrier {
    static final String NAME = "trigger-webhook";

    ToWebhook(ConfigCache config, Receivers receivers) {
        super(config, receivers);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    protected Optional<Post> postOf(Parcel parcel, String projectName, ProjectSpec live) {
        Origin.Dispatch dispatch = Json.read(parcel.payload(), Origin.Dispatch.class);
        Post.Event event =
                new Post.Event("trigger." + dispatch.result().path("status").asText(), dispatch.at(), dispatch.body());
        return Optional.ofNullable(live.triggers().get(dispatch.origin().trigger()))
                .map(trigger -> trigger.results().webhook())
                .map(webhook -> new Post(
                        parcel.project(), webhook.url(), webhook.secret(), requireNonNull(parcel.key()), event));
    }
}
