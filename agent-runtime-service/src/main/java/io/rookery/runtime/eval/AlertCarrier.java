package io.rookery.runtime.eval;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rookery.contracts.eval.Regression;
import io.rookery.contracts.json.Json;
import io.rookery.kit.config.ConfigCache;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.runtime.outbox.Parcel;
import io.rookery.runtime.webhook.Post;
import io.rookery.runtime.webhook.Receivers;
import io.rookery.runtime.webhook.WebhookCarrier;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Takes word of each {@link Regression} to the project's {@code webhook}. */
@Singleton
class AlertCarrier extends WebhookCarrier {

    static final String NAME = "alert";

    record Alert(String project, @JsonUnwrapped Regression regression) {}

    AlertCarrier(ConfigCache config, Receivers receivers) {
        super(config, receivers);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    protected Optional<Post> postOf(Parcel parcel, String projectName, ProjectSpec live) {
        Regression regression = Json.read(parcel.payload(), Regression.class);
        return Optional.ofNullable(live.webhook())
                .map(webhook -> new Post(
                        parcel.project(),
                        webhook.url(),
                        webhook.secret(),
                        regression.run().toString(),
                        new Post.Event("eval.regressed", regression.at(), new Alert(projectName, regression))));
    }
}
