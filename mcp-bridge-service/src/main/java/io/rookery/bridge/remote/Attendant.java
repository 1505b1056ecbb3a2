package io.rookery.bridge.remote;

import io.rookery.contracts.tool.CallProgress;
import io.rookery.contracts.tool.InputNeed;
import io.rookery.contracts.tool.InputReply;
import io.smallrye.mutiny.Uni;

/** Stands for the user while a request is open. */
public interface Attendant {
    /** For what belongs to no call that is known. */
    Attendant NOBODY = new Attendant() {
        @Override
        public void report(CallProgress progress) {}

        @Override
        public Uni<InputReply.Response> ask(InputNeed.Ask ask) {
            return Uni.createFrom()
                    .failure(ServerFailure.notRun(
                            "Rookery cannot tell which call this question is for. Make such calls one at a time."));
        }
    };

    /** Asked at the last moment before the request goes out. If not, it fails as not run. */
    default boolean maySend() {
        return true;
    }

    void report(CallProgress progress);

    Uni<InputReply.Response> ask(InputNeed.Ask ask);
}
