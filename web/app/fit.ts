// Runs a recipe on the open data, and keeps what it gives in the history.
import { computed } from "@preact/signals";
import { analyze } from "../../wasm/analyze.ts";
import { Refusal } from "../../wasm/errors.ts";
import type { Recipe, Result } from "../../wasm/methods.ts";
import type { Fit } from "../../wasm/result.ts";
import type { Choices } from "../report/presenter.ts";
import { studyFor, tableFor } from "./data/read.ts";
import { type DataInHand, type Settings, settingsOf } from "./features.ts";
import { go, route } from "./route.ts";
import { type Entry, entry, updateEntry, updateWork, type Work, work } from "./state.ts";
import { fitting } from "./task.ts";

// A refusal stays in view while the settings are mended, but not once the method or the columns change.
computed(() => JSON.stringify([work.value?.method, work.value?.data])).subscribe(() => {
  fitting.error.value = null;
});

const redrawMs = 150;

/** Passes a run's partial results on at a pace that the page can draw, and its last one however it ends. */
export async function paced(
  keep: (result: Result) => void,
  run: (onUpdate: (partial: Result) => void) => Promise<Result>,
): Promise<void> {
  let latest: Result | undefined;
  const flush = () => {
    if (latest) keep(latest);
    latest = undefined;
  };
  const timer = setInterval(flush, redrawMs);
  try {
    latest = await run((partial) => {
      if (partial.fits.length > 0) latest = partial;
    });
  } finally {
    clearInterval(timer);
    flush();
  }
}

// Both lists import this file, through their views.
const features = () => Promise.all([import("./methods.ts"), import("./panels.ts")]);

async function carriedOver({ history, data }: Work): Promise<Choices> {
  const last = entry.value ?? history.at(-1);
  const { stored = {}, axes } = last?.choices ?? {};
  const [, { panels }] = await features();
  const kept = Object.entries(stored).filter(([id]) => panels.some((panel) => panel.id === id && panel.carriesOver));
  const variables = ({ time, outcome, wide }: Work["data"]) => JSON.stringify([time, outcome, wide]);
  return {
    stored: Object.fromEntries(kept),
    ...(last && variables(last.result.recipe.data) === variables(data) && { axes }),
  };
}

export async function dataInHand({ source, data }: Work): Promise<DataInHand> {
  return {
    data,
    table: await tableFor(source, data),
    study: await studyFor(source, data, data.id || data.wide ? {} : { singleSeries: true }).catch(() => undefined),
  };
}

/** The same recipe gives the same fits, so a repeat takes the place of the earlier run, with its edits and follow-ups. */
function withoutTwin(history: Entry[], id: number): Entry[] {
  const keyOf = ({ result: { recipe } }: Entry) => JSON.stringify([recipe.data, settingsOf(recipe)]);
  const repeat = history.find((each) => each.id === id);
  const twin = repeat && history.find((each) => each !== repeat && keyOf(each) === keyOf(repeat));
  const converged = ({ result }: Entry) => (result.fits as Fit[]).filter((fit) => fit.converged).length;
  // A worker that crashed may have spoilt the repeat.
  if (!twin || converged(repeat) < converged(twin)) return history;
  const recipe = { ...twin.result.recipe, ...repeat.result.recipe };
  const merged = { ...repeat, result: { ...twin.result, ...repeat.result, recipe } as Result, choices: twin.choices };
  return history.filter((each) => each !== twin).map((each) => (each === repeat ? merged : each));
}

let lastRun: Promise<unknown> | undefined;

function start(settingsOf: (work: Work) => Promise<Settings>, given?: Choices): Promise<unknown> {
  const asked = work.value;
  if (!asked) return Promise.resolve();
  const { source, data } = asked;
  const [before, carried] = [lastRun, given ?? carriedOver(asked)];
  updateWork({ selected: null });
  go("classes");
  lastRun = fitting.run({ en: "Preparing the data", zh: "正在准备数据" }, async (options) => {
    // The run before has been cancelled, and may still have fits to put in the history.
    const [choices, settings, table] = await Promise.all([carried, settingsOf(asked), tableFor(source, data), before]);
    const began = performance.now();
    let id: number | undefined;

    function keep(result: Result): void {
      const seconds = (performance.now() - began) / 1000;
      if (id) updateEntry(source, id, () => ({ result, seconds }));
      else
        updateWork(({ history }) => {
          id = Math.max(0, ...history.map((each) => each.id)) + 1;
          return {
            history: [...history, { id, result, choices, seconds, status: "running" }],
            ...(!options.signal.aborted && { selected: id }),
          };
        }, source);
    }

    let status: Entry["status"] = "stopped";
    try {
      await paced(keep, (onUpdate) => analyze(table, { ...settings, data } as Recipe, { ...options, onUpdate }));
      status = "done";
    } catch (error) {
      // The cure for a refusal lies in the settings.
      if (!id && error instanceof Refusal && !options.signal.aborted && route.value === "classes") go("model");
      throw error;
    } finally {
      if (id) updateEntry(source, id, () => ({ status }));
      if (id && status === "done")
        updateWork(({ history }) => ({ history: withoutTwin(history, id as number) }), source);
    }
  });
  return lastRun;
}

/** Fits these settings to the open data. */
export const runFit = (settings: Settings, choices?: Choices): Promise<unknown> => start(async () => settings, choices);

/** Fits the chosen method with its settings as they stand, from any step. */
export const fitAsSet = (): Promise<unknown> =>
  start(async (asked) => {
    const [[{ featureOf }], inHand] = await Promise.all([features(), dataInHand(asked)]);
    const feature = featureOf(asked.method, inHand);
    const settings = asked.settings[feature.method] ?? feature.defaults(inHand);
    return feature.finish?.(settings, inHand) ?? settings;
  });
