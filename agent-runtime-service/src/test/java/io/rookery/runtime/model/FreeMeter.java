package io.rookery.runtime.model;

import io.rookery.runtime.model.catalog.Endpoint;
import io.rookery.runtime.model.failure.AttemptFailure;
import io.smallrye.mutiny.Uni;
import java.util.Optional;

/** Lets every attempt go at once. */
final class FreeMeter implements Meter {
    @Override
    public Uni<Integer> admit(Endpoint target, int requestBytes, Integer outputLimit) {
        return Uni.createFrom().nullItem();
    }

    @Override
    public boolean maySend() {
        return true;
    }

    @Override
    public Uni<Void> settle(Bill bill) {
        return Uni.createFrom().voidItem();
    }

    @Override
    public Optional<AttemptFailure> reasonForCut() {
        return Optional.empty();
    }
}
