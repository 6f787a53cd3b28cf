// An entry of the history as something to show and change.
import { methodOf } from "../../../wasm/methods.ts";
import type { Choices, Showing } from "../../report/presenter.ts";
import { nestedOf } from "../../report/registry.ts";
import { studyOfResult } from "../../report/study.ts";
import { studyFor, tableFor } from "../data/read.ts";
import type { View } from "../features.ts";
import { type Entry, type Source, updateEntry } from "../state.ts";
import { type Loaded, useLoaded } from "../ui/hooks.ts";

/** The table and the study that an entry was fitted to. */
async function dataOf(source: Source, { result }: Entry) {
  const { recipe } = result;
  const table = await tableFor(source, recipe.data);
  const study = await studyFor(source, recipe.data, methodOf(recipe).needs(recipe));
  return { table, study: studyOfResult(study, result) };
}

export async function showingOf(source: Source, entry: Entry): Promise<Showing> {
  return { result: entry.result, choices: entry.choices, study: (await dataOf(source, entry)).study };
}

const merging = (change: Parameters<View["choose"]>[0]) => (choices: Choices) => ({
  ...choices,
  ...(typeof change === "function" ? change(choices) : change),
});

const storing =
  (choose: View["choose"]): View["store"] =>
  (id, value) =>
    choose(({ stored }) => ({ stored: { ...stored, [id]: value } }));

export function useView(source: Source, entry: Entry): Loaded<View> {
  const { id, result, choices, status } = entry;
  const { value, ...rest } = useLoaded(() => dataOf(source, entry), [source, id]);
  if (!value) return rest;
  const update: View["update"] = (change) => updateEntry(source, id, (now) => ({ result: change(now.result) }));
  const choose: View["choose"] = (change) =>
    updateEntry(source, id, (now) => ({ choices: merging(change)(now.choices) }));
  return {
    ...rest,
    value: { ...value, result, choices, running: status === "running", update, choose, store: storing(choose) },
  };
}

/** The view of the result that another holds under `key`, as its presenter's `nested` gives it. */
export function nestedView(outer: View, key = "cluster"): View | undefined {
  const inner = nestedOf(outer);
  const update: View["update"] = (change) =>
    outer.update((result) => ({ ...result, [key]: change(Reflect.get(result, key)) }));
  const choose: View["choose"] = (change) => outer.choose(({ nested = {} }) => ({ nested: merging(change)(nested) }));
  return (
    inner && {
      ...inner,
      table: outer.table,
      running: outer.running,
      nested: true,
      update,
      choose,
      store: storing(choose),
    }
  );
}
