package io.rookery.eval.score;

import io.rookery.contracts.eval.TurnReport;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class Costs {

    private Costs() {}

    /** Null if one of them is, which says that a model has no price. */
    public static @Nullable BigDecimal sum(Stream<@Nullable BigDecimal> costs) {
        List<@Nullable BigDecimal> all = costs.toList();
        return all.stream().anyMatch(Objects::isNull) ? null : all.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public static @Nullable BigDecimal of(List<TurnReport> turns) {
        return sum(turns.stream().map(turn -> turn.run().usage().cost()));
    }
}
