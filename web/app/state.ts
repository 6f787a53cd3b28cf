// What the user is working on. A Work is plain data, apart from the file's bytes, so a project is a Work saved.
import { computed, signal } from "@preact/signals";
import type { Result } from "../../wasm/methods.ts";
import type { DataSpec } from "../../wasm/recipe/data.ts";
import type { Text } from "../../wasm/text.ts";
import type { Choices } from "../report/presenter.ts";
import type { Settings } from "./features.ts";

/** The file as it was given. Tables and studies are derived from it; see data/read.ts. */
export interface Source {
  name: string;
  bytes: Uint8Array;
  /** Of a built-in example. */
  example?: string;
  credit?: Text;
}

/** One press of Fit. */
export interface Entry {
  /** From 1, within its work. */
  id: number;
  result: Result;
  choices: Choices;
  /** `stopped` holds the fits that finished before a cancel or a fault. */
  status: "running" | "done" | "stopped";
  seconds: number;
}

export interface Work {
  source: Source;
  data: DataSpec;
  /** Empty until the user chooses one. */
  method: string;
  /** By method. One that is absent has its defaults. */
  settings: Record<string, Settings>;
  history: Entry[];
  /** The id of the entry on show. */
  selected: number | null;
}

/** The open work first, then earlier files that have fits. Change it through the functions here and in open.ts. */
export const works = signal<Work[]>([]);
export const work = computed<Work | undefined>(() => works.value[0]);
export const entry = computed(() => work.value?.history.find(({ id }) => id === work.value?.selected));

/** Changes the work on a file, by default the open one. */
export function updateWork(
  change: Partial<Work> | ((work: Work) => Partial<Work>),
  source = work.peek()?.source,
): void {
  works.value = works
    .peek()
    .map((each) =>
      each.source === source ? { ...each, ...(typeof change === "function" ? change(each) : change) } : each,
    );
}

export function updateEntry(source: Source, id: number, change: (entry: Entry) => Partial<Entry>): void {
  updateWork(
    ({ history }) => ({ history: history.map((each) => (each.id === id ? { ...each, ...change(each) } : each)) }),
    source,
  );
}
