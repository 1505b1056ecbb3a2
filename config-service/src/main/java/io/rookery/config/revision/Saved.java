package io.rookery.config.revision;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.rookery.contracts.http.Fault;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a save or a release.
 *
 * @param live null while the project has only drafts
 * @param awaits the gating suites that the revision must pass, after which it goes live by itself
 */
public record Saved(
        int revision,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Integer live,
        List<String> awaits,
        List<Fault> warnings) {
    Saved with(Fault warning) {
        return new Saved(
                revision,
                live,
                awaits,
                Stream.concat(warnings.stream(), Stream.of(warning)).toList());
    }
}
