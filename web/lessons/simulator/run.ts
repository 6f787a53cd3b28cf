import { range, sum } from "d3-array";
import type { ClassResult, Recipe } from "../../../wasm/methods.ts";
import type { ClassFit } from "../../../wasm/result.ts";
import { censoring, cohortData, simulateCohort, type TrueClass } from "../cohort.ts";
import type { Seeded } from "../controls.ts";
import { agreementWith, type Columns, fitDataset } from "../dataset.ts";
import type { RunOptions } from "../lesson.ts";
import { readClasses, type SimulatorValues } from "./settings.ts";

type Values = Seeded<SimulatorValues>;

/** A fit that takes longer than this shows its data first. */
const patience = 150;

export const letterOf = (at: number): string => "ABCDE"[at];

/** The classes' curves, drawn towards their mean curve or pushed away from it. */
export function trueClasses({ classes, separation }: SimulatorValues): TrueClass[] {
  const given = readClasses(classes);
  const total = sum(given, ({ weight }) => weight);
  const moved = (each: TrueClass, point: "first" | "middle" | "last") => {
    const centre = sum(given, (other) => other[point] * other.weight) / total;
    return centre + (separation / 100) * (each[point] - centre);
  };
  return given.map((each) => ({
    first: moved(each, "first"),
    middle: moved(each, "middle"),
    last: moved(each, "last"),
    weight: each.weight / total,
  }));
}

function modelOf({ method, family }: SimulatorValues) {
  if (method === "gbtm") return { method, family, ...(family === "censored" && { bounds: censoring }) };
  if (method === "lta") return { method, family: family === "bernoulli" ? "categorical" : "normal" };
  return { method };
}

export function dataset(values: Values) {
  const { method, seed, dropout } = values;
  const cohort = simulateCohort({ ...values, classes: trueClasses(values), dropout: dropout / 100 }, seed);
  const k = method === "lgm" ? [1] : values.k > 0 ? [values.k] : range(1, 7);
  return { ...cohort, recipe: { data: cohortData, model: modelOf(values), k, seed } as Recipe };
}

export const truthColumns = ({ truth }: ReturnType<typeof dataset>): Columns => ({
  id: truth.id,
  true_class: truth.class.map((own) => letterOf(own - 1)),
  random_level: truth.level,
  random_change: truth.change,
});

export interface SimulatorAnswer {
  data: ReturnType<typeof dataset>;
  /** Absent while the fit runs. */
  found?: {
    result: ClassResult;
    fit: ClassFit;
    /** For each simulated person; 0 for one whom the method left out. */
    assignment: number[];
    agreement: Awaited<ReturnType<typeof agreementWith>>;
  };
}

export async function run(
  values: Values,
  { signal, onPartial }: RunOptions<SimulatorAnswer> = {},
): Promise<SimulatorAnswer> {
  const data = dataset(values);
  const timer = setTimeout(() => onPartial?.({ data }), patience);
  const result = (await fitDataset(data, { signal }).finally(() => clearTimeout(timer))) as ClassResult;
  const fits: ClassFit[] = result.fits;
  const fit = fits.find(({ k }) => k === result.recommended) ?? fits.findLast(({ converged }) => converged) ?? fits[0];
  const classOf = new Map(result.ids.map((id, at) => [Number(id), fit.assignment[at]]));
  const assignment = data.truth.id.map((id) => classOf.get(id) ?? 0);
  const sizes = [readClasses(values.classes).length, fit.k];
  const agreement = await agreementWith(data.truth.class, assignment, sizes, signal);
  return { data, found: { result, fit, assignment, agreement } };
}
