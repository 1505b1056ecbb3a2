package io.rookery.launcher.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.rookery.contracts.eval.EvalRun;
import io.rookery.contracts.eval.EvalRunRequest;
import io.rookery.contracts.http.Fault;
import io.rookery.contracts.json.Json;
import io.rookery.launcher.login.Credential;
import io.rookery.launcher.login.Gateway;
import io.rookery.launcher.login.Web;
import io.rookery.launcher.report.Refusal;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project's evals. Every call is safe to repeat, and is repeated while the instance is briefly away. */
public final class EvalApi {
    static final Pattern NAME = Pattern.compile("[\\w-]+");

    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Set<Integer> PASSING_TROUBLE = Set.of(429, 502, 503, 504);

    private final Gateway gateway;
    private final Credential credential;
    private final String evals;
    private final Ticker ticker;
    private volatile boolean hasAnswered;

    public record Listed(String name, int cases) {}

    public record Saved(int version, int cases, List<Fault> warnings) {}

    public EvalApi(Gateway gateway, Credential credential, String project, Ticker ticker) {
        this.gateway = gateway;
        this.credential = credential;
        this.evals = gateway.url() + "/api/v1/projects" + segment(project) + "/evals";
        this.ticker = ticker;
    }

    public static String describe(Fault fault) {
        return Plain.line(fault.path().isEmpty() ? fault.message() : fault.path() + ": " + fault.message());
    }

    public List<Listed> suites() throws IOException, InterruptedException {
        List<Listed> suites = new ArrayList<>();
        String query = "";
        while (true) {
            JsonNode page = get(query);
            page.path("items").forEach(item -> suites.add(as(item, Listed.class)));
            if (!page.hasNonNull("next")) {
                return suites;
            }
            query = "?cursor=" + URLEncoder.encode(page.path("next").asText(), UTF_8);
        }
    }

    public Saved save(String suite, CaseFile file) throws IOException, InterruptedException {
        return as(call("PUT", segment(suite), Map.of("Content-Type", file.mediaType()), file.content()), Saved.class);
    }

    EvalRun start(String suite, @Nullable Integer revision) throws IOException, InterruptedException {
        Map<String, String> headers = Map.of(
                "Content-Type", "application/json",
                "Prefer", "respond-async",
                "Idempotency-Key", UUID.randomUUID().toString());
        return as(
                call("POST", segment(suite) + "/runs", headers, Json.bytes(new EvalRunRequest(revision))),
                EvalRun.class);
    }

    EvalRun progressOf(EvalRun run) throws IOException, InterruptedException {
        return as(get(pathOf(run) + "?cases=false"), EvalRun.class);
    }

    EvalRun resultsOf(EvalRun run) throws IOException, InterruptedException {
        return as(get(pathOf(run)), EvalRun.class);
    }

    /** Tried once, because somebody is waiting to leave. */
    void cancel(EvalRun run) throws IOException {
        accepted(Web.call(
                "POST",
                evals + pathOf(run) + "/cancel",
                authorized(Map.of("Content-Type", "application/json")),
                new byte[0]));
    }

    private JsonNode get(String path) throws IOException, InterruptedException {
        return call("GET", path, Map.of(), null);
    }

    private JsonNode call(String method, String path, Map<String, String> headers, byte @Nullable [] content)
            throws IOException, InterruptedException {
        long began = System.nanoTime();
        for (int attempt = 1; ; attempt++) {
            Map<String, String> authorized = authorized(headers);
            String trouble;
            try {
                Web.Answer answer = Web.call(method, evals + path, authorized, content);
                hasAnswered = true;
                if (!PASSING_TROUBLE.contains(answer.status())) {
                    return accepted(answer);
                }
                trouble = gateway.url() + " cannot answer now: " + answer.complaint();
            } catch (IOException unreachable) {
                trouble = "Cannot reach " + gateway.url() + ": " + unreachable.getMessage();
            }
            // An address that has never answered is more likely wrong than restarting.
            if (!hasAnswered || System.nanoTime() - began > PATIENCE.toNanos()) {
                throw new Refusal(Plain.line(trouble));
            }
            if (attempt == 1) {
                ticker.say(trouble + " (trying again for " + PATIENCE.toSeconds() + " s)");
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    private Map<String, String> authorized(Map<String, String> headers) throws IOException {
        Map<String, String> all = new HashMap<>(headers);
        all.put("Authorization", "Bearer " + credential.current());
        return all;
    }

    private JsonNode accepted(Web.Answer answer) {
        if (answer.isSuccess() && !answer.body().isEmpty()) {
            return answer.body();
        }
        if (answer.isSuccess()) {
            throw new Refusal(gateway.url() + " does not answer as Rookery does.");
        }
        String faults = answer.body()
                .path("errors")
                .valueStream()
                .map(fault -> "\n  "
                        + describe(new Fault(
                                fault.path("path").asText(),
                                fault.path("message").asText())))
                .collect(Collectors.joining());
        throw new Refusal(gateway.url() + " refused: " + answer.complaint()
                + (answer.body().path("errors").size() > 1 ? faults : ""));
    }

    private static <T> T as(JsonNode body, Class<T> type) {
        return Json.MAPPER.convertValue(body, type);
    }

    private static String pathOf(EvalRun run) {
        return segment(run.suite()) + "/runs/" + run.id();
    }

    private static String segment(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new Refusal("'" + Plain.line(name) + "' is no name of a project or suite. A file goes after --file.");
        }
        return "/" + name;
    }
}
