package io.rookery.launcher.model;

import io.rookery.cli.terminal.Refusal;
import io.rookery.launcher.instance.Installation;
import io.rookery.launcher.instance.Ports;
import io.rookery.launcher.process.Commands;
import io.rookery.launcher.process.Probes;
import io.rookery.launcher.process.Program;
import io.rookery.launcher.report.Progress;
import io.rookery.launcher.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** llama.cpp's server as one of the instance's processes, and so as the operator's default model. */
public final class LocalModel {
    public static final String DEFAULT = ModelFile.DEFAULT;

    private static final String NAME = "model";
    private static final String SERVER = "llama-server";

    /** As variables and not as options, so that the operator's win and a release that lacks one still starts. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "LLAMA_ARG_JINJA", "true",
            "LLAMA_ARG_CTX_SIZE", "16384",
            "LLAMA_ARG_CACHE_RAM", "1024",
            // A small model may never stop, and on a processor its thinking takes minutes.
            "LLAMA_ARG_N_PREDICT", "2048",
            "LLAMA_ARG_REASONING", "off");

    private final Path server;
    private final Path weights;
    private final Ports ports;
    private final Settings settings;

    /** Without one, any page in a browser on this machine could use the server. */
    private final String key = UUID.randomUUID().toString();

    private LocalModel(Path server, Path weights, Ports ports, Settings settings) {
        this.server = server;
        this.weights = weights;
        this.ports = ports;
        this.settings = settings;
    }

    /** Looks for the server first, so that nobody waits for a download that cannot be used. */
    public static LocalModel prepare(
            String name, Installation installation, Ports ports, Settings settings, Progress progress)
            throws IOException {
        Path server = Commands.find(SERVER)
                .orElseThrow(
                        () -> new Refusal("--local-model needs " + SERVER + " on the PATH: install llama.cpp, with "
                                + "'brew install llama.cpp' or 'micromamba install -c conda-forge llama.cpp'."));
        Hub hub =
                new Hub(settings.get("HF_ENDPOINT").orElse(Hub.USUAL_ADDRESS), installation.shared("models"), progress);
        return new LocalModel(server, ModelFile.find(name, hub), ports, settings);
    }

    public Program program() {
        Map<String, String> variables = new HashMap<>(DEFAULTS);
        variables.putAll(settings.named(name -> name.matches("(LLAMA_ARG|GGML|CUDA)_.*|LD_LIBRARY_PATH")));
        variables.put("LLAMA_API_KEY", key);
        List<String> command = List.of(
                server.toString(),
                "--model",
                weights.toString(),
                // At the server's 0.8 a small model often botches a tool call. An agent's own temperature wins.
                "--temp",
                "0.2",
                "--host",
                Ports.HOST,
                "--port",
                Integer.toString(ports.portOf(NAME)));
        return new Program(NAME, 1, url(), command, variables, () -> Probes.answersOk(url() + "/health"), () -> {});
    }

    /** What the services are told, in place of what the operator's settings say. */
    public Map<String, String> asDefaultModel() {
        String name = weights.getFileName().toString().replaceFirst("(?i)\\.gguf$", "");
        return Map.of(
                "LLAMACPP_BASE_URL",
                url() + "/v1",
                "LLAMACPP_API_KEY",
                key,
                "ROOKERY_DEFAULT_MODEL",
                "llamacpp/" + name);
    }

    private String url() {
        return "http://" + ports.addressOf(NAME);
    }
}
