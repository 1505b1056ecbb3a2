import { useEffect, useEffectEvent, useState } from "react";
import { projectUrl } from "../api/client";
import { isEnding, type RunEvent } from "../api/events";
import { follow } from "../api/follow";
import { EMPTY, fold, withoutOpenMessages } from "./transcript";

/** A run that exists, or the request that starts one. `key` is that request's `Idempotency-Key`. */
export type Source = { run: string } | { key: string; request: object };

export interface Listeners {
  onAccepted?: (run: string, session: string) => void;
  onRefused?: (error: Error) => void;
  onEnded?: () => void;
}

/** Follows the run from its beginning. Later values of `source` are ignored. */
export function useTranscript(project: string, initialSource: Source, listeners: Listeners) {
  const [source] = useState(initialSource);
  const [transcript, setTranscript] = useState(EMPTY);
  const [error, setError] = useState<Error>();
  const [isBroken, setBroken] = useState(false);
  const latest = useEffectEvent(() => listeners);

  useEffect(() => {
    const abort = new AbortController();
    let run = "run" in source ? source.run : undefined;
    // Kept beside the state and shown once a frame, since a long run's stored events come all at once.
    let folded = EMPTY;
    let frame = 0;
    const show = (next: typeof folded) => {
      folded = next;
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => setTranscript(next));
    };
    follow<RunEvent>(() => projectUrl(project, `/runs/${run}/events`), {
      signal: abort.signal,
      // A stream that is asked for after the start would miss the first words.
      opening:
        "run" in source
          ? undefined
          : {
              url: projectUrl(project, "/runs"),
              method: "POST",
              headers: { "Content-Type": "application/json", "Idempotency-Key": source.key },
              body: JSON.stringify(source.request),
            },
      isLast: isEnding,
      onEvent: (event) => {
        run = event.run;
        setBroken(false);
        show(fold(folded, event));
        if (event.type === "run.accepted") latest().onAccepted?.(event.run, event.session);
        if (isEnding(event)) latest().onEnded?.();
      },
      onBreak: () => {
        setBroken(true);
        show(withoutOpenMessages(folded));
      },
    }).catch((failure: Error) => (run ? setError(failure) : latest().onRefused?.(failure)));
    return () => {
      abort.abort();
      cancelAnimationFrame(frame);
    };
  }, [project, source]);

  return { transcript, error, isBroken };
}
