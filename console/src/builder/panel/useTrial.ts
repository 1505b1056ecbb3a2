import { useState } from "react";

export interface TrialState {
  /** Counts the fresh starts. */
  turn: number;
  /** Left out: the whole team. */
  agent?: string;
  session?: string;
}

// It outlives the builder's page, so that a look at a trace does not end the conversation.
const byProject = new Map<string, TrialState>();

export function hasTrial(project: string): boolean {
  return byProject.get(project)?.session !== undefined;
}

export function useTrial(project: string): [TrialState, (trial: TrialState) => void] {
  const [trial, setTrial] = useState(byProject.get(project) ?? { turn: 0 });
  return [
    trial,
    (next) => {
      byProject.set(project, next);
      setTrial(next);
    },
  ];
}
