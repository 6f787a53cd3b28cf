// Runs a recipe on the open data, and keeps what it gives in the history.
import { analyze } from "../../wasm/analyze.ts";
import { Refusal } from "../../wasm/errors.ts";
import type { Recipe, Result } from "../../wasm/methods.ts";
import type { Choices } from "../report/presenter.ts";
import { tableFor } from "./data/read.ts";
import type { Settings } from "./features.ts";
import { panels } from "./panels.ts";
import { go, route } from "./route.ts";
import { type Entry, entry, updateEntry, updateWork, work } from "./state.ts";
import { fitting } from "./task.ts";

let lastId = 0;

function carriedOver(): Choices {
  const { stored = {}, axes } = (entry.value ?? work.value?.history.at(-1))?.choices ?? {};
  const kept = Object.entries(stored).filter(([id]) => panels.some((panel) => panel.id === id && panel.carriesOver));
  const sameAxes = entry.value && JSON.stringify(entry.value.result.recipe.data) === JSON.stringify(work.value?.data);
  return { stored: Object.fromEntries(kept), ...(sameAxes && { axes }) };
}

export async function runFit(settings: Settings, choices = carriedOver(), data = work.value?.data): Promise<void> {
  if (!work.value || !data) return;
  const { source, history } = work.value;
  // A cancelled run may still be unwinding, so its id is never used again.
  lastId = history.length > 0 || fitting.running ? Math.max(lastId, ...history.map(({ id }) => id)) + 1 : 1;
  const id = lastId;
  const start = performance.now();
  let kept = false;

  function keep(result: Result, status: Entry["status"]): void {
    const seconds = (performance.now() - start) / 1000;
    if (kept) updateEntry(source, id, () => ({ result, status, seconds }));
    else updateWork((now) => ({ history: [...now.history, { id, result, choices, status, seconds }] }), source);
    kept = true;
  }

  updateWork({ selected: id });
  go("classes");
  await fitting.run({ en: "Preparing the data", zh: "正在准备数据" }, async (options) => {
    const table = await tableFor(source, data);
    const onUpdate = (partial: Result) => partial.fits.length > 0 && keep(partial, "running");
    try {
      keep(await analyze(table, { ...settings, data } as Recipe, { ...options, onUpdate }), "done");
    } catch (error) {
      if (kept) updateEntry(source, id, () => ({ status: "stopped" }));
      // The cure for a refusal lies in the settings.
      else if (error instanceof Refusal && !options.signal.aborted && route.value === "classes") go("model");
      throw error;
    }
  });
}
