package io.rookery.contracts.config;

/** The key under which services seal what they keep for one project, in base64. */
public record DataKey(String key) {
    @Override
    public String toString() {
        return "DataKey";
    }
}
