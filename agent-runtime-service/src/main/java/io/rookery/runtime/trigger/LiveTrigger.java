package io.rookery.runtime.trigger;

import static java.util.Objects.requireNonNull;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.TriggerSpec;

/** A trigger of its project's live revision. */
record LiveTrigger(ProjectHead project, ProjectSpec file, String name) {
    TriggerSpec spec() {
        return requireNonNull(file.triggers().get(name), name);
    }

    @Override
    public String toString() {
        return "trigger " + name + " of " + project.name();
    }
}
