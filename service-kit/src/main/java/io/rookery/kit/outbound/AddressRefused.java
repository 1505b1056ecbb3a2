package io.rookery.kit.outbound;

/**
 * The guard kept a request from being sent. Users may read this, so it names neither the host nor what that resolves to.
 * Its message is a clause about the server.
 */
public final class AddressRefused extends RuntimeException {

    private static final String ADVICE = "ask the operator to allow its host in " + OutboundGuard.SETTING;

    private final String reason;

    private AddressRefused(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    static AddressRefused notPublic() {
        return new AddressRefused("its address is not a public one; " + ADVICE);
    }

    static AddressRefused plainThroughProxy() {
        return new AddressRefused("behind the operator's proxy its address must begin with https; otherwise " + ADVICE);
    }

    public String reason() {
        return reason;
    }
}
