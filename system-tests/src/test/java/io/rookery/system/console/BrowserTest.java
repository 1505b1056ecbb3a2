package io.rookery.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Programs;
import io.rookery.system.support.Stack;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs {@code console/browser} last and alone, on the shared stack, which is warm by then. */
@Isolated
class BrowserTest {

    private static final int MINUTES = 15;

    @Test
    @Timeout(value = MINUTES + 1, unit = TimeUnit.MINUTES)
    void theConsoleWorksInABrowser() {
        Programs.require(System.getenv().getOrDefault("CHROMIUM", "chromium"));
        ProcessBuilder playwright = new ProcessBuilder("npm", "run", "browser")
                .directory(Stack.CHECKOUT.resolve("console").toFile());
        playwright.environment().put("ROOKERY_DATA", Stack.shared().data().toString());
        playwright.environment().put("ROOKERY_URL", Stack.shared().url());

        Programs.Result result = Programs.run("", playwright, Duration.ofMinutes(MINUTES));

        System.out.print(result.output());
        assertThat(result.status()).as("%s%s", result.output(), result.errors()).isZero();
    }
}
