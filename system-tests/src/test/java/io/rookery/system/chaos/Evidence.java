package io.rookery.system.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that the checker is given. Every time is read from the clock of one machine.
 *
 * @param jobs those that a caller has set about
 * @param rolling whether the faults were orderly restarts
 */
record Evidence(
        List<Job> jobs,
        boolean rolling,
        List<Outage> outages,
        List<Told> told,
        List<Request> requests,
        List<Stored> runs,
        List<Row> journal) {

    record Outage(Fault fault, Instant from, Instant until) {}

    /** A line of a caller's diary. {@code run} is null until it knows the id. */
    record Told(String job, Kind kind, UUID run, String text, Instant at) {
        enum Kind {
            /** It was given the run's id. */
            ACCEPTED,
            /** It is about to send its approval. */
            APPROVING,
            /** It sends a task again, because Kafka was emptied. */
            RESENDING,
            /** It got a 503 or lost its connection, and will try again. */
            PUT_OFF,
            /** The text is the output, or the status and the error. */
            ENDED,
            /** It asked for a run whose id it was given, and there was none. */
            NOT_FOUND,
            /** It got an answer that the API's description does not allow for. */
            SURPRISED
        }
    }

    /**
     * A model call or a tool call, under the name by which both the stand-ins' logs and the journal know it.
     *
     * @param name a tool's, or an agent's and the number of its call in the run
     */
    record Step(String job, String name) {
        static Step ofModel(String job, String agent, int earlierCalls) {
            return new Step(job, agent + " " + (earlierCalls + 1));
        }

        static Step ofTool(String job, Tool tool) {
            return new Step(job, tool.label());
        }

        Optional<Tool> tool() {
            return Stream.of(Tool.values())
                    .filter(tool -> tool.label().equals(name))
                    .findFirst();
        }

        @Override
        public String toString() {
            return job + " (" + name + ")";
        }
    }

    /** A line of a stand-in's log. For the clerk's model, {@code history} names the earlier jobs that it was shown. */
    record Request(Step step, List<String> history, Instant at) {}

    /** A row of {@code runtime.runs}. */
    record Stored(UUID id, String status, String output, Instant createdAt) {}

    /** A row of {@code runtime.journal}. */
    record Row(UUID session, int seq, Instant at, JsonNode records) {}

    List<Told> told(Told.Kind kind) {
        return told.stream().filter(line -> line.kind() == kind).toList();
    }

    Map<Step, List<Request>> requestsByStep() {
        return requests.stream().collect(Collectors.groupingBy(Request::step, LinkedHashMap::new, Collectors.toList()));
    }
}
