// Opening data. What is open stays in place until the new data has been read.
import type { Recipe } from "../../wasm/methods.ts";
import type { DataSpec } from "../../wasm/recipe/data.ts";
import type { Choices } from "../report/presenter.ts";
import { type Example, settingsOf } from "./features.ts";
import { go } from "./route.ts";
import { type Source, type Work, works } from "./state.ts";
import { fitting, opening } from "./task.ts";

/** Makes a work the open one: a new one, an earlier one, or a saved project. */
export function openWork(opened: Work): void {
  fitting.cancel();
  works.value = [
    opened,
    ...works.value.filter(({ source, history }) => source !== opened.source && history.length > 0),
  ];
  go(opened.history.length > 0 ? "classes" : "data");
}

const newWork = (source: Source, data: DataSpec): Work => ({
  source,
  data,
  method: "",
  settings: {},
  history: [],
  selected: null,
});

/** Each may claim a dropped file, such as a project, by returning true. */
export const fileOpeners = new Set<(file: File) => boolean>();

export async function openFile(file: File): Promise<void> {
  if ([...fileOpeners].some((claims) => claims(file))) return;
  await opening.run({ en: `Reading ${file.name}`, zh: `正在读取 ${file.name}` }, async (options) => {
    const { openSource } = await import("./data/read.ts");
    const { source, data } = await openSource(file, options);
    if (!options.signal.aborted) openWork(newWork(source, data));
  });
}

/** Opens data with its recipe, and fits it at once. */
export async function openAndFit(source: Source, recipe: Recipe, choices?: Choices): Promise<void> {
  const loaded = await opening.run(
    { en: `Opening ${source.name}`, zh: `正在打开 ${source.name}` },
    () => import("./fit.ts"),
  );
  if (!loaded) return;
  const { data, ...settings } = recipe;
  const { method } = settings.model;
  openWork({ ...newWork(source, data as DataSpec), method, settings: { [method]: settingsOf(recipe) } });
  await loaded.runFit(settings, choices);
}

export async function openExample({ id, title, credit, load }: Example): Promise<void> {
  const earlier = works.value.find(({ source, history }) => source.example === id && history.at(0)?.status === "done");
  if (earlier) return openWork(earlier);
  const loaded = await opening.run(title, load);
  if (!loaded) return;

  const source = { name: loaded.name, bytes: new TextEncoder().encode(loaded.csv), example: id, credit };
  await openAndFit(source, loaded.recipe, loaded.choices);
}
