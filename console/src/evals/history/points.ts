import type { Schemas } from "../../api/client";

/** All that is known of one revision. */
export type Point = Schemas["RevisionScores"] & {
  thumbs?: Schemas["RevisionRatings"];
  /** The suite's version, if the scored revision before had another. */
  newVersion?: number;
};

/** Oldest first. Unless the history `isWhole`, thumbs from before its first page are left out. */
export function pointsOf(
  history: Schemas["RevisionScores"][],
  ratings: Schemas["RevisionRatings"][],
  isWhole: boolean,
): Point[] {
  const oldest = isWhole ? 0 : (history.at(-1)?.revision ?? 0);
  const byRevision = new Map<number, Point>(history.map((scores) => [scores.revision, scores]));
  for (const thumbs of ratings.filter(({ revision }) => revision >= oldest)) {
    byRevision.set(thumbs.revision, { ...byRevision.get(thumbs.revision), revision: thumbs.revision, thumbs });
  }
  const points = [...byRevision.values()].sort((one, other) => one.revision - other.revision);
  return points.map((point, index) => {
    const earlier = points.slice(0, index).findLast(({ run }) => run)?.run;
    return point.run && earlier && earlier.version !== point.run.version
      ? { ...point, newVersion: point.run.version }
      : point;
  });
}
