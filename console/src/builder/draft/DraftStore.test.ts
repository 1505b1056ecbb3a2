import { expect, it } from "vitest";
import { DraftStore, type Shelf } from "./DraftStore";

function newShelf(text: string | null = null): Shelf {
  return { read: () => text, write: (written) => (text = written) };
}

const first = { file: { description: "" }, revision: 1, live: 1 };
const second = { file: { description: "theirs" }, revision: 2, live: 2 };

function type(store: DraftStore, description: string, place?: string) {
  store.editFile(() => ({ description }), place);
}

it("undoes a burst of typing at once, and redoes it", () => {
  const store = new DraftStore(newShelf("not JSON"), first);
  type(store, "a", "description");
  type(store, "ab", "description");

  store.undo();
  expect(store.get().work.file).toEqual(first.file);
  store.redo();
  expect(store.get().work.file).toEqual({ description: "ab" });
});

it("opens a changed draft with what it began from, and an unchanged one at the newest revision", () => {
  const shelf = newShelf();
  const store = new DraftStore(shelf, first);
  type(store, "mine");
  expect(new DraftStore(shelf, second).get()).toMatchObject({ base: first, work: { file: { description: "mine" } } });

  store.undo();
  expect(new DraftStore(shelf, second).get()).toMatchObject({ base: second, work: { file: second.file } });
});

it("cannot undo past a merge", () => {
  const store = new DraftStore(newShelf(), first);
  type(store, "mine");
  store.merged(second, second.file);

  store.undo();

  expect(store.get().work.file).toEqual(second.file);
});

it("goes on, and says so, when the browser has no room", () => {
  const write = () => {
    throw new Error("Quota exceeded");
  };
  const store = new DraftStore({ read: () => null, write }, first);

  type(store, "mine");

  expect(store.get()).toMatchObject({ isUnkept: true, work: { file: { description: "mine" } } });
});
