package io.rookery.system.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A run as its records tell it. They are read as plain JSON, so that the check shares no code with what it checks. */
final class Journalled {
    final UUID id;
    final UUID session;
    final String job;
    final boolean begunByMail;
    final List<Result> results = new ArrayList<>();
    int ends;
    /** Whether the next run of its session started before it had ended. */
    boolean overtaken;

    private final Map<Integer, Opening> steps = new HashMap<>();
    private int frames;
    private int modelCalls;

    record Result(Evidence.Step step, Instant openedAt, Instant at, boolean unknown) {}

    private record Opening(Evidence.Step step, Instant at) {}

    private Journalled(UUID session, JsonNode assignment) {
        this.id = UUID.fromString(assignment.path("run").asText());
        this.session = session;
        this.job = Job.nameIn(assignment.path("input").asText());
        this.begunByMail = assignment.hasNonNull("mail");
    }

    /** Session by session, in the order in which they started. */
    static List<Journalled> in(List<Evidence.Row> journal) {
        List<Journalled> runs = new ArrayList<>();
        Map<UUID, Journalled> latest = new HashMap<>();
        journal.stream()
                .sorted(Comparator.comparing(Evidence.Row::session)
                        .thenComparing(Evidence.Row::seq)
                        .thenComparing(Evidence.Row::at))
                .forEach(row -> row.records().forEach(record -> {
                    Journalled run = latest.get(row.session());
                    if (record.path("type").asText().equals("started")) {
                        if (run != null) {
                            run.overtaken = run.ends == 0;
                        }
                        runs.add(new Journalled(row.session(), record.path("assignment")));
                        latest.put(row.session(), runs.get(runs.size() - 1));
                    } else if (run != null) {
                        run.read(record, row.at());
                    }
                }));
        return runs;
    }

    private void read(JsonNode record, Instant at) {
        switch (record.path("type").asText()) {
            case "opened" -> open(frames++, record.path("frame"), at);
            case "closed" -> close(steps.get(record.path("frame").asInt()), record.path("outcome"), at);
            case "ended" -> ends++;
            default -> {}
        }
    }

    private void open(int number, JsonNode frame, Instant at) {
        String agent = begunByMail ? StandIns.AUDITOR : StandIns.CLERK;
        switch (frame.path("type").asText()) {
            case "model" -> steps.put(number, new Opening(Evidence.Step.ofModel(job, agent, modelCalls++), at));
            case "remote" ->
                steps.put(
                        number,
                        new Opening(new Evidence.Step(job, frame.path("tool").asText()), at));
            default -> {}
        }
    }

    private void close(Opening opening, JsonNode outcome, Instant at) {
        if (opening != null) {
            results.add(new Result(
                    opening.step(),
                    opening.at(),
                    at,
                    outcome.path("code").asText().equals("outcome_unknown")));
        }
    }
}
