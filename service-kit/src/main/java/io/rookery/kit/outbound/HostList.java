package io.rookery.kit.outbound;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An operator's list of addresses, ranges, names and {@code *.domains}. Nothing here looks a name up. */
final class HostList {

    /** The last label has a letter, so that a mistyped address is not taken for a name. */
    private static final Pattern NAME = Pattern.compile("(\\*\\.)?([a-z0-9_-]+\\.)*[a-z][a-z0-9_-]*");

    private final List<AddressRange> ranges = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    /** From the value of a setting, with commas between its entries. */
    HostList(String setting, String entries) {
        Stream.of(entries.toLowerCase(Locale.ROOT).split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .forEach(
                        entry -> AddressRange.parse(entry).ifPresentOrElse(ranges::add, () -> addName(setting, entry)));
    }

    boolean contains(byte[] address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    boolean names(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        return names.stream()
                .anyMatch(listed -> listed.startsWith("*") ? name.endsWith(listed.substring(1)) : name.equals(listed));
    }

    private void addName(String setting, String entry) {
        if (!NAME.matcher(entry).matches()) {
            throw new IllegalArgumentException(setting + " has \"" + entry
                    + "\", which is not an address, a range such as 10.1.0.0/16, a host name or *.domain.");
        }
        names.add(entry);
    }
}
