package io.rookery.system.chaos;

import io.rookery.system.support.Api;
import io.rookery.system.support.Await;
import io.rookery.system.support.Stack;
import io.rookery.system.support.Tasks;
import io.rookery.system.support.TestProject;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Sets about the jobs, each on a thread of its own. */
final class Callers implements AutoCloseable {
    private static final Duration GLANCE = Duration.ofMillis(50);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Job> begun = new ConcurrentLinkedQueue<>();
    private final Diary diary;
    private final List<Api> users;
    private final TaskCaller tasks;

    Callers(Stack stack, TestProject project, int gateways, Diary diary) {
        this.diary = diary;
        users = clients(stack, project, gateways, project.key("ann"));
        List<Api> editors = clients(stack, project, gateways, project.key("ed", "editor"));
        tasks = new TaskCaller(
                () -> new Tasks(stack, project),
                diary,
                (job, waitingFor) -> spawn(job.name(), () -> new HttpCaller(job, editors, diary).approve(waitingFor)));
        spawn("the task topic", tasks::run);
    }

    void begin(List<Round.Session> sessions) {
        for (Round.Session session : sessions) {
            begun.addAll(session.jobs());
            spawn(session.jobs().get(0).session(), () -> converse(session));
        }
    }

    void kafkaWasEmptied() {
        tasks.startAfresh();
    }

    List<Job> begun() {
        return List.copyOf(begun);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    /** A message follows as soon as the one before it has its place, so runs queue behind each other. */
    private void converse(Round.Session session) {
        Await.pause(session.delay());
        for (Job job : session.jobs()) {
            if (job.door() == Job.Door.KAFKA) {
                tasks.submit(job);
            } else {
                spawn(job.name(), new HttpCaller(job, users, diary)::seeThrough);
                while (diary.runOf(job.name()) == null) {
                    Await.pause(GLANCE);
                }
            }
            Await.pause(job.pause());
        }
    }

    private void spawn(String who, Runnable work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (RuntimeException | AssertionError e) {
                if (!threads.isShutdown()) {
                    diary.note(who, Evidence.Told.Kind.SURPRISED, e.toString());
                }
            }
        });
    }

    private static List<Api> clients(Stack stack, TestProject project, int gateways, String key) {
        return IntStream.rangeClosed(1, gateways)
                .mapToObj(replica -> Api.at(
                                stack.process(Fault.GATEWAY, replica).url() + project.path())
                        .with("Authorization", "Bearer " + key))
                .toList();
    }
}
