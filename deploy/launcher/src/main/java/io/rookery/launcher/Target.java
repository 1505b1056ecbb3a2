package io.rookery.launcher;

import io.rookery.launcher.instance.DataDirectory;
import io.rookery.launcher.instance.Disk;
import io.rookery.launcher.login.Credential;
import io.rookery.launcher.login.Gateway;
import io.rookery.launcher.login.Logins;
import io.rookery.launcher.process.InstanceState;
import io.rookery.launcher.report.Refusal;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The instance that a command talks to. */
final class Target {
    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:ROOKERY_URL}",
            description = "The instance's address. Default: ROOKERY_URL, else the local instance.")
    private @Nullable String url;

    @Mixin
    private CommonOptions common = new CommonOptions();

    Gateway gateway() {
        return new Gateway(Optional.ofNullable(url)
                .filter(given -> !given.isEmpty())
                .or(this::localUrl)
                .orElseThrow(() -> new Refusal("No instance is named: give --url, or start one with "
                        + common.data().command("up") + ".")));
    }

    /** ROOKERY_KEY, if it is set. */
    static Optional<Credential> key() {
        String key = System.getenv().getOrDefault("ROOKERY_KEY", "").strip();
        if (!key.matches("\\p{Graph}*")) {
            throw new Refusal("ROOKERY_KEY holds characters that no key has.");
        }
        return key.isEmpty() ? Optional.empty() : Optional.of(() -> key);
    }

    /** ROOKERY_KEY, else the last login there, else the admin key if it is the local instance. */
    Credential credentialFor(Gateway gateway) throws IOException {
        Optional<Credential> key = key();
        if (key.isPresent()) {
            return key.get();
        }
        Logins logins = Logins.of(gateway);
        if (logins.hasOne()) {
            return () -> logins.current().token();
        }
        String adminKey = dataOf(gateway)
                .flatMap(data -> Disk.read(data.adminKey()))
                .orElseThrow(() -> new Refusal(
                        "There is no key for " + gateway.url() + ": set ROOKERY_KEY, or run ./rookery login."));
        return adminKey::strip;
    }

    /** Empty for any other than the local instance, whose key must go nowhere else. */
    Optional<DataDirectory> dataOf(Gateway gateway) {
        return localUrl().filter(gateway.url()::equals).map(local -> common.data());
    }

    private Optional<String> localUrl() {
        return InstanceState.read(common.data())
                .filter(state -> !state.living().isEmpty())
                .map(InstanceState::url);
    }
}
