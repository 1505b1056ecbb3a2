package io.rookery.gateway.a2a;

import io.rookery.contracts.run.Run;
import io.rookery.gateway.rpc.RpcCall;
import io.rookery.gateway.stream.EventBatch;
import io.rookery.gateway.stream.SpokenText;
import io.rookery.kit.run.RunNews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Retells the news of one run as A2A's stream: the task, its answer as it grows, and the state in which it comes to rest. */
final class TaskUpdates {
    private final RpcCall call;
    private final SpokenText spoken = new SpokenText();
    private String told = "";
    private boolean started;

    record OfTask(Task task) {}

    record OfStatus(StatusUpdate statusUpdate) {}

    record OfArtifact(ArtifactUpdate artifactUpdate) {}

    record StatusUpdate(UUID taskId, UUID contextId, Task.Status status) {}

    record ArtifactUpdate(UUID taskId, UUID contextId, Task.Artifact artifact, boolean append, boolean lastChunk) {}

    TaskUpdates(RpcCall call) {
        this.call = call;
    }

    EventBatch translate(RunNews news) {
        Run run = news.run();
        List<Object> updates = new ArrayList<>();
        if (!started) {
            started = true;
            updates.add(new OfTask(news.settled() && !run.status().isFinal() ? Task.of(run) : Task.working(run)));
        }
        news.events().forEach(numbered -> spoken.take(numbered.event()));
        if (news.settled()) {
            Task task = Task.of(run);
            task.artifacts().forEach(answer -> updates.add(update(run, answer, false, true)));
            updates.add(new OfStatus(new StatusUpdate(run.id(), run.session(), task.status())));
        } else {
            growth(run).ifPresent(updates::add);
        }
        return EventBatch.ofData(updates.stream().map(call::success).toList(), news.settled() || news.last());
    }

    /** Text that is withdrawn is replaced, and not appended to. */
    private Optional<OfArtifact> growth(Run run) {
        String before = told;
        told = spoken.whole();
        boolean appends = !before.isEmpty() && told.startsWith(before);
        return told.equals(before)
                ? Optional.empty()
                : Optional.of(update(
                        run,
                        Task.Artifact.of(Part.ofText(appends ? told.substring(before.length()) : told)),
                        appends,
                        false));
    }

    private static OfArtifact update(Run run, Task.Artifact artifact, boolean append, boolean lastChunk) {
        return new OfArtifact(new ArtifactUpdate(run.id(), run.session(), artifact, append, lastChunk));
    }
}
