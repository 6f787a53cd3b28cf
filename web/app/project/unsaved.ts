// Which work would be lost by leaving the page.
import { computed, effect, signal } from "@preact/signals";
import { type Source, type Work, works } from "../state.ts";

/** Each work as it was opened or last saved. */
const saved = signal(new Map<Source, Work>());

/** Each work as the browser keeps it. */
export const kept = signal(new Map<Source, Work>());

export function markSaved(work: Work): void {
  saved.value = new Map(saved.peek()).set(work.source, work);
}

const content = ["data", "settings", "history"] as const;
const isIn = (copies: Map<Source, Work>, work: Work) =>
  content.every((key) => copies.get(work.source)?.[key] === work[key]);

// Data just opened, and an example with the fit that it comes with, are not yet anyone's work.
const isFresh = ({ source, history }: Work) =>
  history.length === 0 || (source.example !== undefined && history.length === 1);
const isSettled = ({ source, history }: Work) => !source.example || (history[0] && history[0].status !== "running");

effect(() => {
  const before = saved.peek();
  saved.value = new Map(
    works.value.flatMap((work) => {
      const copy = before.get(work.source) ?? (isFresh(work) && isSettled(work) ? work : undefined);
      return copy ? [[work.source, copy]] : [];
    }),
  );
});

export const unsaved = computed(() =>
  works.value.filter((work) =>
    saved.value.has(work.source) || !isFresh(work) ? !isIn(saved.value, work) && !isIn(kept.value, work) : false,
  ),
);

const ask = (event: Event) => event.preventDefault();

// A page that listens cannot be held for the Back button, so it listens only while it must.
effect(() => {
  if (unsaved.value.length === 0) return;
  addEventListener("beforeunload", ask);
  return () => removeEventListener("beforeunload", ask);
});
