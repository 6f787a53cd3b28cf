// The tables and figures of any result.
import type { Result } from "../../wasm/methods.ts";
import type { Fit } from "../../wasm/result.ts";
import { numberedClass, type Text, verbatim } from "../../wasm/text.ts";
import type { ChartOptions, ClassStyle, Look } from "../charts/options.ts";
import { classStyles } from "../charts/palette.ts";
import { paletteSlots } from "./lineage.ts";
import { isNumbered } from "./names.ts";
import { type Chosen, type FigureSpec, type Presenter, type Showing, type Topical, topics } from "./presenter.ts";
import type { ReportTable } from "./table.ts";

const presenters = Object.values(import.meta.glob<Presenter>("./*/presenter.ts", { eager: true, import: "default" }));

const presentersOf = (result: Result) => presenters.filter((presenter) => presenter.applies(result));

const ask = <Answer>(result: Result, question: (presenter: Presenter) => Answer | undefined) =>
  presentersOf(result)
    .map(question)
    .find((answer) => answer !== undefined);

const byTopic = <Item>(items: Topical<Item>[]) =>
  items.toSorted((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic));

export const describe = (result: Result): Text =>
  ask(result, (presenter) => presenter.describe?.(result)) ?? verbatim(result.recipe.model.method);

export const fitTableOf = (result: Result): ReportTable | undefined =>
  ask(result, (presenter) => presenter.fitTable?.(result));

/** The user's choice, or the recommended fit, or the largest that converged. */
export function chosenK({ result, choices }: Showing): number {
  const fits: Fit[] = result.fits;
  const chosen = fits.find(({ k }) => k === choices.k)?.k ?? result.recommended;
  return chosen ?? (fits.findLast(({ converged }) => converged) ?? fits.at(0))?.k ?? 1;
}

export function classNamesOf({ result, choices }: Showing, k: number): Text[] {
  const suggested = ask(result, (presenter) => presenter.classNames?.(result, k));
  return Array.from({ length: k }, (_, at) => {
    const edited = choices.classes?.[k]?.[at + 1]?.name;
    return edited ? verbatim(edited) : (suggested?.[at] ?? numberedClass(at + 1));
  });
}

export function stylesOf(showing: Showing, look: Pick<Look, "language" | "theme">, k = chosenK(showing)): ClassStyle[] {
  const names = classNamesOf(showing, k);
  const palette = classStyles(k, look);
  return paletteSlots(showing.result.fits, k).map((slot, at) => ({
    ...palette[slot],
    name: names[at][look.language],
    ...(k > 1 && !showing.choices.classes?.[k]?.[at + 1]?.name && !isNumbered(names[at], at + 1) && { number: at + 1 }),
    colour: (look.theme !== "grey" && showing.choices.classes?.[k]?.[at + 1]?.colour) || palette[slot].colour,
  }));
}

export function chosenOf(showing: Showing): Chosen {
  const k = chosenK(showing);
  return { ...showing, k, names: classNamesOf(showing, k) };
}

/** All but the fit table. */
export function tablesOf(showing: Showing): Topical<ReportTable>[] {
  const chosen = chosenOf(showing);
  return byTopic(presentersOf(showing.result).flatMap((presenter) => presenter.tables?.(chosen) ?? []));
}

export function figuresOf(showing: Showing): Topical<FigureSpec>[] {
  const chosen = chosenOf(showing);
  return byTopic(presentersOf(showing.result).flatMap((presenter) => presenter.figures?.(chosen) ?? []));
}

/** What a figure is drawn with: `figure.draw(optionsFor(showing, look, figure.k))`. */
export const optionsFor = (showing: Showing, look: Look, k?: number): ChartOptions => ({
  ...look,
  classes: stylesOf(showing, look, k),
  classesOfFit: (other) => stylesOf(showing, look, other),
  axes: showing.choices.axes,
});

/** The result held inside this one, such as the clusters of fitted waves. */
export function nestedOf(showing: Showing): Showing | undefined {
  const inner = ask(showing.result, (presenter) => presenter.nested?.(showing));
  return inner && { ...inner, choices: showing.choices.nested ?? {} };
}
