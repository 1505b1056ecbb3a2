package io.rookery.runtime.task;

import io.rookery.contracts.config.ProjectHead;
import io.rookery.contracts.http.Problem;
import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.projectfile.spec.ProjectSpec;
import io.rookery.projectfile.spec.TriggerSpec;

/** What a project's tasks may do. */
public final class TaskRights {
    static final Problem CLOSED =
            Problem.of(409, "tasks_closed", "The project's live revision has no kafka section, so it takes no tasks.");

    private TaskRights() {}

    /** Fails with a problem if the revision takes no tasks. */
    public static Caller in(ProjectHead project, ProjectSpec spec) {
        if (spec.kafka() == null) {
            throw new ProblemException(CLOSED);
        }
        return Caller.task(project.id(), spec.kafka().roles());
    }

    /** Fails with a problem if the revision has no such trigger. */
    public static Caller ofTrigger(ProjectHead project, ProjectSpec spec, String name) {
        TriggerSpec trigger = spec.triggers().get(name);
        if (trigger == null) {
            throw new ProblemException(409, "tasks_closed", "The project's live revision has no trigger " + name + ".");
        }
        return Caller.task(project.id(), trigger.roles());
    }
}
