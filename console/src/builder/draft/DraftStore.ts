import { isObject, isSame, type JsonObject } from "../document/json";
import { withFile, type Work } from "../document/work";

const UNDO_STEPS = 200;
const TYPING_PAUSE_MS = 1000;

/** What the edit began from: the live revision, else the newest draft, else nothing. */
export interface Base {
  file: JsonObject;
  revision?: number;
  /** What `If-Match` says. 0 while no revision is live. */
  live: number;
}

export interface Draft {
  base: Base;
  work: Work;
}

export interface DraftState extends Draft {
  past: Work[];
  future: Work[];
  /** The browser refused to keep the draft. */
  isUnkept?: boolean;
}

export interface Shelf {
  read: () => string | null;
  write: (text: string) => void;
}

export function isChanged({ base, work }: Draft): boolean {
  return work.unreadable !== undefined || !isSame(base.file, work.file);
}

/** The document with its history. Every change goes on the shelf at once. */
export class DraftStore {
  private state: DraftState;
  private typing?: { place: string; at: number };
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly shelf: Shelf,
    newest: Base,
  ) {
    const kept = this.kept();
    const work = kept?.work ?? { file: newest.file, positions: {}, looseTools: [] };
    // A draft that waited for a gate may have gone live since.
    const isNews = kept && (kept.work.unreadable !== undefined || !isSame(kept.work.file, newest.file));
    const draft = isNews && isChanged(kept) ? kept : { base: newest, work: withFile(work, newest.file) };
    this.state = { ...draft, past: [], future: [] };
  }

  get = (): DraftState => this.state;

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Changes that follow each other quickly at one `place` are undone together. */
  edit = (change: (work: Work) => Work, place?: string) => {
    const { work, past } = this.state;
    const changed = change(work);
    if (changed === work) return;
    const at = Date.now();
    const goesOn = this.typing && this.typing.place === place && at - this.typing.at < TYPING_PAUSE_MS;
    this.keep({ work: changed, past: goesOn ? past : [...past, work].slice(-UNDO_STEPS), future: [] });
    this.typing = place === undefined ? undefined : { place, at };
  };

  editFile = (change: (file: JsonObject) => JsonObject, place?: string) => {
    this.edit((work) => withFile(work, change(work.file)), place);
  };

  undo = () => {
    const { work, past, future } = this.state;
    const earlier = past.at(-1);
    if (earlier) this.keep({ work: earlier, past: past.slice(0, -1), future: [work, ...future] });
  };

  redo = () => {
    const { work, past, future } = this.state;
    if (future[0]) this.keep({ work: future[0], past: [...past, work], future: future.slice(1) });
  };

  /** This editor's own file has become live. */
  released(base: Base) {
    this.keep({ base });
  }

  /** The history ends here, since going back past it would silently take back what somebody else released. */
  merged(base: Base, file: JsonObject) {
    this.keep({ base, work: withFile(this.state.work, file), past: [], future: [] });
  }

  /** Another tab has changed the draft. */
  reload() {
    const kept = this.kept();
    if (kept) this.show({ ...kept, past: [], future: [] });
  }

  private kept(): Draft | undefined {
    try {
      const draft = JSON.parse(this.shelf.read() ?? "") as Draft;
      return isObject(draft.base.file) && isObject(draft.work.file) ? draft : undefined;
    } catch {
      return undefined;
    }
  }

  private keep(change: Partial<DraftState>) {
    const state = { ...this.state, ...change, isUnkept: false };
    try {
      this.shelf.write(JSON.stringify({ base: state.base, work: state.work }));
    } catch {
      state.isUnkept = true;
    }
    this.show(state);
  }

  private show(state: DraftState) {
    this.state = state;
    this.typing = undefined;
    this.listeners.forEach((listener) => listener());
  }
}
