package io.rookery.gateway.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.contracts.run.Run;
import io.rookery.contracts.run.RunStatus;
import io.rookery.contracts.run.Usage;
import io.rookery.kit.run.RunNews;
import io.smallrye.mutiny.operators.multi.processors.BroadcastProcessor;
import io.smallrye.mutiny.subscription.Cancellable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class HangUpsTest {

    private static final UUID RUN = UUID.randomUUID();

    private final BroadcastProcessor<RunNews> news = BroadcastProcessor.create();
    private final List<Runnable> onHangUp = new ArrayList<>();
    private final List<UUID> cancelled = new ArrayList<>();
    private final Cancellable client =
            HangUps.cancelling(news, onHangUp::add, cancelled::add).subscribe().with(each -> {});

    @Test
    void aClientThatLeavesBeforeItsRunIsAcceptedCancelsItOnce() {
        hangUp();
        assertThat(cancelled).isEmpty();

        news.onNext(newsOf(RunStatus.QUEUED, false));
        news.onNext(newsOf(RunStatus.RUNNING, false));

        assertThat(cancelled).containsExactly(RUN);
    }

    @Test
    void aRunThatWaitsForAPersonIsLeftToWait() {
        news.onNext(newsOf(RunStatus.WAITING, true));

        hangUp();

        assertThat(cancelled).isEmpty();
    }

    private void hangUp() {
        client.cancel();
        onHangUp.forEach(Runnable::run);
    }

    private static RunNews newsOf(RunStatus status, boolean settled) {
        Run run = new Run(
                RUN, RUN, "desk", "", 1, status, null, Usage.NONE, List.of(), null, null, Instant.EPOCH, null, null);
        return new RunNews(run, List.of(), settled, false);
    }
}
