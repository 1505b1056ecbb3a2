package io.rookery.runtime.model.catalog;

import static java.util.Objects.requireNonNullElse;

import io.rookery.contracts.model.ModelChoices;
import io.rookery.contracts.model.ModelChoices.Choice;
import io.rookery.projectfile.provider.OperatorProvider;
import io.rookery.projectfile.provider.OperatorProviders;
import io.rookery.projectfile.provider.Quirk;
import io.rookery.projectfile.spec.AgentSpec;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.ProviderSpec;
import io.rookery.runtime.model.ModelRequest;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.rookery.runtime.model.failure.FailureCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which models an agent uses, and where each is served. */
public final class Catalog {
    private final OperatorSettings operator;
    private final String operatorDefault;

    public Catalog(OperatorSettings operator) {
        this.operator = operator;
        operatorDefault = operator.defaultModel();
    }

    public String operatorDefault() {
        return operatorDefault;
    }

    /** The agent's model, then its fallbacks. */
    public List<String> modelsOf(ProjectSpec spec, String agentName) {
        AgentSpec agent = spec.agent(agentName);
        String first = requireNonNullElse(agent.model(), requireNonNullElse(spec.defaultModel(), operatorDefault));
        return Stream.concat(Stream.of(first), agent.fallbackModels().stream())
                .distinct()
                .toList();
    }

    public List<String> modelsOf(ModelRequest request) {
        return request.model() == null ? modelsOf(request.spec(), request.agent()) : List.of(request.model());
    }

    public boolean isDemo(ProjectSpec spec, String name) {
        return name.equals(OperatorProviders.DEMO)
                || (ModelName.of(name).provider().equals(OperatorProviders.DEMO)
                        && !spec.providers().containsKey(OperatorProviders.DEMO));
    }

    /** Throws {@link AttemptFailure} if the model cannot be called. A project's secrets are still references. */
    public Endpoint endpoint(ProjectSpec spec, String fullName) {
        ModelName name = ModelName.of(fullName);
        if (name.model().isBlank()) {
            throw notConfigured("No model is named. Write provider/model in the project file or in "
                    + OperatorSettings.DEFAULT_MODEL + ".");
        }
        ProviderSpec own = spec.providers().get(name.provider());
        if (own != null) {
            return new Endpoint(name.provider(), name.model(), own, OperatorProviders.quirksAt(host(own)), false);
        }
        OperatorProvider provider = OperatorProviders.named(name.provider())
                .orElseThrow(() -> notConfigured("There is no provider " + name.provider() + "."));
        ProviderSpec server = operator.server(
                provider,
                spec.prices().containsKey(fullName)
                        ? Map.of(name.model(), spec.prices().get(fullName))
                        : Map.of());
        Set<Quirk> known = OperatorProviders.quirksAt(host(server));
        return new Endpoint(provider.name(), name.model(), server, known.isEmpty() ? provider.quirks() : known, true);
    }

    public ModelChoices choices(ProjectSpec spec) {
        String current = modelsOf(spec, spec.entryAgent()).get(0);
        Set<String> names = new LinkedHashSet<>(List.of(current));
        spec.enabledAgents().forEach(agent -> names.addAll(modelsOf(spec, agent)));
        if (spec.defaultModel() != null) {
            names.add(spec.defaultModel());
        }
        names.add(operatorDefault);
        operator.providersSet().stream()
                .filter(provider -> provider.defaultModel() != null)
                .forEach(provider -> names.add(OperatorSettings.defaultOf(provider)));
        return new ModelChoices(
                choice(spec, current),
                names.stream().map(name -> choice(spec, name)).toList());
    }

    private Choice choice(ProjectSpec spec, String fullName) {
        if (isDemo(spec, fullName)) {
            return new Choice(fullName, OperatorProviders.DEMO, OperatorProviders.DEMO, true);
        }
        ModelName name = ModelName.of(fullName);
        return new Choice(fullName, name.provider(), name.model(), isConfigured(spec, fullName));
    }

    public boolean isConfigured(ProjectSpec spec, String name) {
        try {
            endpoint(spec, name);
            return true;
        } catch (AttemptFailure unusable) {
            return false;
        }
    }

    private static String host(ProviderSpec server) {
        try {
            URI url = new URI(server.baseUrl());
            if (url.getRawAuthority() != null && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))) {
                return requireNonNullElse(url.getHost(), "").toLowerCase(Locale.ROOT);
            }
        } catch (URISyntaxException malformed) {
            // Its message would quote the URL, which may hold a token.
        }
        throw notConfigured("The provider's URL is not a valid http or https address.");
    }

    private static AttemptFailure notConfigured(String message) {
        return AttemptFailure.lasting(FailureCode.MODEL_NOT_CONFIGURED, message);
    }
}
