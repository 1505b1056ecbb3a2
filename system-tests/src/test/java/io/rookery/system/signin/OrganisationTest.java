package io.rookery.system.signin;

import io.rookery.system.audit.Retention;
import io.rookery.system.recovery.TwoReplicas;
import io.rookery.system.support.OwnStack;
import io.rookery.system.support.Stack;
import io.rookery.system.support.ToolServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestClassOrder;

/** One instance as an organisation sets it up: with two runtimes, an identity provider, and a limit on how long sessions are kept. */
@OwnStack
@Order(OwnStack.LONGEST)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
class OrganisationTest {
    private static MockProvider provider;
    private static ToolServer shop;
    private static Stack stack;

    @BeforeAll
    static void start() {
        provider = new MockProvider();
        shop = ExchangedSignIns.shop();
        stack = Retention.setUp(TwoReplicas.setUp(Stack.named("organisation")))
                .environment("ROOKERY_OIDC_ISSUER", provider.issuer())
                .environment("ROOKERY_OIDC_CLIENT_ID", MockProvider.CLIENT)
                .environment("ROOKERY_OIDC_CLIENT_SECRET", "a secret with ${signs} in it")
                .environment("ROOKERY_OIDC_DEVICE_CLIENT_ID", MockProvider.DEVICE_CLIENT)
                .environment("ROOKERY_OIDC_ADMIN_GROUPS", "operators")
                .environment("ROOKERY_OIDC_GROUP_CLAIMS", "groups,realm_access/roles")
                .environment("ROOKERY_OIDC_REQUIRED_CLAIMS", "hd=example.com")
                .environment("ROOKERY_OIDC_EXCHANGE", "shop-api=" + shop.url())
                .environment("ROOKERY_CORS_ORIGINS", WithProvider.LISTED)
                .start()
                .awaitFirstRun();
    }

    @AfterAll
    static void stop() {
        if (stack != null) {
            stack.close();
        }
        provider.close();
        shop.close();
    }

    @Nested
    @Order(1)
    class Replicas extends TwoReplicas {
        Replicas() {
            super(stack);
        }
    }

    @Nested
    class Tokens extends BearerTokens {
        Tokens() {
            super(OrganisationTest.stack, OrganisationTest.provider);
        }
    }

    @Nested
    class Roles extends Memberships {
        Roles() {
            super(OrganisationTest.stack, OrganisationTest.provider);
        }
    }

    @Nested
    class Browsers extends BrowserSignIn {
        Browsers() {
            super(OrganisationTest.stack, OrganisationTest.provider);
        }
    }

    @Nested
    class CommandLine extends DeviceFlow {
        CommandLine() {
            super(OrganisationTest.stack, OrganisationTest.provider);
        }
    }

    @Nested
    class McpClients extends McpSignIn {
        McpClients() {
            super(OrganisationTest.stack, OrganisationTest.provider);
        }
    }

    @Nested
    class ToolServers extends ExchangedSignIns {
        ToolServers() {
            super(OrganisationTest.stack, OrganisationTest.provider, OrganisationTest.shop);
        }
    }

    @Nested
    class OldData extends Retention {
        OldData() {
            super(stack);
        }
    }
}
