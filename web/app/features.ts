// How a feature joins the page. It is a folder in web/app, with any of these files, each found by its name:
//
//   method.tsx     default-exports MethodFeature[]   a card and a form in Model, and a view in Classes
//   panel.tsx      default-exports Panel[]           a tab under any result
//   example.ts     default-exports Example[]         a card on the first screen
//   action.tsx     default-exports a component       in the header
//   downloads.tsx  default-exports Downloads         a card in Report
//
// example.ts and action.tsx load with the first screen, so they import anything large on demand (see ui/lazy.tsx).
import type { ComponentType } from "preact";
import type { Recipe, Result } from "../../wasm/methods.ts";
import type { DataSpec } from "../../wasm/recipe/data.ts";
import type { Study } from "../../wasm/study/study.ts";
import type { Table } from "../../wasm/study/table.ts";
import type { Text } from "../../wasm/text.ts";
import type { Choices, Showing } from "../report/presenter.ts";
import type { Lesson } from "./ui/LessonLink.tsx";

/** A recipe without its data. */
export type Settings<Whole = Recipe> = Whole extends unknown ? Omit<Whole, "data"> : never;

/** A recipe's settings without the follow-ups, which belong to one result. */
export const settingsOf = (recipe: Recipe | Result["recipe"]): Settings =>
  Object.fromEntries(
    Object.entries(recipe).filter(([key]) => !["data", "after", "validate"].includes(key)),
  ) as Settings;

export interface DataInHand {
  table: Table;
  data: DataSpec;
  /** Absent if the outcomes cannot be read as numbers by subject. */
  study?: Study;
}

export interface FormProps<Own> extends DataInHand {
  settings: Own;
  onChange(settings: Own): void;
}

/** A result on the page. Changes are kept on its entry in the history. */
export interface View<Shown = Result> extends Showing<Shown> {
  table: Table;
  /** More fits or tests are still to come. */
  running: boolean;
  /** It is held inside another result. */
  nested?: boolean;
  choose(change: Choices | ((choices: Choices) => Choices)): void;
  /** Sets `choices.stored[id]`. */
  store(id: string, value: unknown): void;
  /** For follow-ups: `view.update((result) => ({ ...result, after }))`. */
  update(change: (result: Shown) => Shown): void;
}

export interface MethodFeature<Own = Settings, Shown = Result> {
  /** The recipe's `model.method`. */
  method: string;
  /** The growth methods are 10 to 40. */
  order: number;
  /** Such as "GMM". */
  short: string;
  name: Text;
  /** One line on when to use it. */
  when: Text;
  /** A few SVG paths in a box of 64 by 40, each drawn in a class colour. */
  sketch: string[];
  lesson?: Lesson;
  /** What k counts, if not classes; null for no k. */
  counts?: Text | null;
  /** Until the user chooses, the last method that claims the data is used, or else the very first. */
  claims?(data: DataInHand): boolean;
  defaults(data: DataInHand): Own;
  /** Makes the settings into what is run, if they need more than the defaults of the recipe. */
  finish?(settings: Own, data: DataInHand): Own;
  /** Fields beside the range of k. */
  Options?: ComponentType<FormProps<Own>>;
  /** Fields that are folded away, beside starts and seed. */
  More?: ComponentType<FormProps<Own>>;
  /** The default is result/ResultView.tsx, which shows whatever the result's presenters yield. */
  Result?: ComponentType<{ view: View<Shown> }>;
}

export interface Panel {
  id: string;
  /** Among the tabs; the result's own come first. */
  order: number;
  title: Text;
  /** For results with classes, `hasClasses` of wasm/kinds.ts. */
  applies(result: Result, view: View): boolean;
  /** What it has stored passes to the next fit of the same file. */
  carriesOver?: boolean;
  Component: ComponentType<{ view: View }>;
}

export interface Example {
  id: string;
  order: number;
  title: Text;
  summary: Text;
  /** The source and licence, or that it is simulated. Shown with the data and its results; the card and every
   * saved figure have its first sentence. */
  credit: Text;
  sketch: string[];
  /** `choices` are those that the result starts with, such as a stored map. */
  load(): Promise<{ name: string; csv: string; recipe: Recipe; choices?: Choices }>;
}

export interface Downloads {
  /** The page's own are 20 (figures) and 30 (tables). */
  order: number;
  /** Renders a `<Card>`, or nothing. */
  Component: ComponentType<{ view: View }>;
}

/** The default exports of a glob, in order. */
export const inOrder = <Feature extends { order: number }>(found: Record<string, Feature | Feature[]>): Feature[] =>
  (Object.values(found).flat() as Feature[]).sort((a, b) => a.order - b.order);
