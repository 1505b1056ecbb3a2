package io.rookery.system.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.system.chaos.Evidence.Told;
import io.rookery.system.support.Await;
import io.rookery.system.support.Tasks;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;

/**
 * The program that writes all tasks. It sends a task again only after it was told that Kafka has been emptied, so one that
 * is lost in any other way stays lost.
 */
final class TaskCaller {
    private static final Duration RETRY = Duration.ofMillis(500);

    private final Supplier<Tasks> connect;
    private final Diary diary;
    private final BiConsumer<Job, JsonNode> approver;
    private final BlockingQueue<Job> unsent = new LinkedBlockingQueue<>();
    private final Map<String, Job> sent = new LinkedHashMap<>();
    private volatile Tasks tasks;
    private volatile boolean emptied;

    TaskCaller(Supplier<Tasks> connect, Diary diary, BiConsumer<Job, JsonNode> approver) {
        this.connect = connect;
        this.diary = diary;
        this.approver = approver;
    }

    void submit(Job job) {
        unsent.add(job);
    }

    /** To be called while Kafka is down: a task that slipped into the new topic would overtake those that were lost. */
    void startAfresh() {
        emptied = true;
        tasks.stopSending();
    }

    /** Ends when its thread is interrupted. */
    void run() {
        while (!Thread.currentThread().isInterrupted()) {
            try (Tasks connected = connect.get()) {
                tasks = connected;
                emptied = false;
                serve();
            } catch (KafkaException | IllegalStateException | AssertionError e) {
                if (!emptied && !Thread.currentThread().isInterrupted()) {
                    diary.note("the task topic", Told.Kind.SURPRISED, e.toString());
                }
                Await.pause(RETRY);
            }
        }
    }

    private void serve() {
        for (Job job : sent.values()) {
            if (!diary.isSettled(job.name())) {
                diary.note(job.name(), Told.Kind.RESENDING, "");
                send(job);
            }
        }
        int read = 0;
        while (!emptied) {
            for (Job job = unsent.poll(); job != null; job = unsent.poll()) {
                sent.put(job.name(), job);
                send(job);
            }
            List<Tasks.Result> results = tasks.results();
            results.subList(read, results.size()).forEach(this::read);
            read = results.size();
        }
    }

    private void send(Job job) {
        tasks.send(new TreeMap<>(Map.of("id", job.name(), "input", job.name(), "sessionKey", job.session())));
    }

    private void read(Tasks.Result result) {
        String job = result.field("id");
        String status = result.field("status");
        if (result.json().hasNonNull("run")) {
            diary.accept(job, result.field("run"));
        }
        if (status.equals("waiting")) {
            approver.accept(sent.get(job), result.json().path("waitingFor"));
        } else {
            diary.end(job, status, result.json());
        }
    }
}
