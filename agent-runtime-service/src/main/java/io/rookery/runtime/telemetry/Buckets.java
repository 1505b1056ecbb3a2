package io.rookery.runtime.telemetry;

import java.time.Duration;
import java.util.stream.DoubleStream;

final class Buckets {
    private Buckets() {}

    static Duration[] ofSeconds(double... bounds) {
        return DoubleStream.of(bounds)
                .mapToObj(seconds -> Duration.ofMillis(Math.round(seconds * 1000)))
                .toArray(Duration[]::new);
    }
}
