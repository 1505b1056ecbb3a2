package io.rookery.kit.outbound;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Where a project may send requests: to public addresses, and to what the operator allows besides. */
final class OutboundPolicy {

    /** What IANA's registries of special addresses do not call globally reachable, and tunnels that lead anywhere. */
    private static final List<AddressRange> SPECIAL = Stream.of(
                    "0.0.0.0/8", // this host
                    "10.0.0.0/8",
                    "100.64.0.0/10", // behind a carrier's NAT
                    "127.0.0.0/8",
                    "168.63.129.16/32", // public in form, but Azure's host agent
                    "169.254.0.0/16", // link-local
                    "172.16.0.0/12",
                    "192.0.0.0/24", // protocol assignments
                    "192.0.2.0/24", // documentation
                    "192.88.99.0/24", // 6to4 relays
                    "192.168.0.0/16",
                    "198.18.0.0/15", // benchmarking
                    "198.51.100.0/24", // documentation
                    "203.0.113.0/24", // documentation
                    "224.0.0.0/3", // multicast, reserved and broadcast
                    "2001::/23", // protocol assignments, Teredo among them
                    "2001:db8::/32", // documentation
                    "2002::/16", // 6to4
                    "3fff::/20") // documentation
            .map(AddressRange::of)
            .toList();

    private static final AddressRange GLOBAL_UNICAST = AddressRange.of("2000::/3");
    private static final AddressRange MAPPED = AddressRange.of("::ffff:0:0/96");
    private static final AddressRange NAT64 = AddressRange.of("64:ff9b::/96");
    private static final int IPV4_BYTES = 4;

    private final HostList allowed;

    OutboundPolicy(String allowed) {
        this.allowed = new HostList(OutboundGuard.SETTING, allowed);
    }

    boolean permits(String host, byte[] address) {
        byte[] reached = reachedThrough(address);
        return isPublic(reached) || allowed.contains(reached) || permitsAnyAddressOf(host);
    }

    boolean permitsAnyAddressOf(String host) {
        return allowed.names(host);
    }

    private static byte[] reachedThrough(byte[] address) {
        return MAPPED.contains(address) || NAT64.contains(address)
                ? Arrays.copyOfRange(address, address.length - IPV4_BYTES, address.length)
                : address;
    }

    private static boolean isPublic(byte[] address) {
        return (address.length == IPV4_BYTES || GLOBAL_UNICAST.contains(address))
                && SPECIAL.stream().noneMatch(range -> range.contains(address));
    }
}
