package io.rookery.system.chaos;

import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One run that a caller wants made. Its name is its input, its idempotency key and its tools' argument, so that every log
 * can be matched to it.
 *
 * @param earlier the names of the jobs before it in its session
 * @param gateway the one that its caller tries first
 * @param pause how long its caller waits once the job before it is under way
 */
record Job(
        String name,
        String session,
        List<String> earlier,
        Door door,
        Errand errand,
        int gateway,
        Duration pause,
        Duration modelTime,
        Duration toolTime) {
    private static final Pattern NAME = Pattern.compile("job-\\d+");

    enum Door {
        WAIT,
        STREAM,
        POLL,
        KAFKA
    }

    /** What the model has done before it answers. */
    enum Errand {
        CHAT,
        LOOK,
        PAY,
        LOOK_AND_PAY,
        APPROVAL,
        /** The clerk writes to the auditor, who calls the tool. */
        MAIL
    }

    static String nameIn(String text) {
        Matcher name = NAME.matcher(text);
        return name.find() ? name.group() : text;
    }

    List<Tool> tools() {
        return switch (errand) {
            case CHAT -> List.of();
            case LOOK -> List.of(Tool.LOOK);
            case PAY, MAIL -> List.of(Tool.PAY);
            case LOOK_AND_PAY -> List.of(Tool.LOOK, Tool.PAY);
            case APPROVAL -> List.of(Tool.REFUND);
        };
    }
}
