package io.rookery.contracts.eval;

import io.rookery.contracts.config.ProjectHead;
import java.util.List;

/** The drafts that go live once they have passed their projects' gates. */
public record Candidates(List<Candidate> items) {

    /** {@code suites} have yet to give a verdict. */
    public record Candidate(ProjectHead project, int revision, List<String> suites) {}
}
