// Seeded studies for the growth tests.
import { analyze, tableOf } from "../../../web/index.ts";
import { generator } from "../../bench/workloads.ts";

export const data = { id: "id", time: "time", outcome: "y" };

export const curves = [(t) => 10 + 0.1 * t, (t) => 14 + t, (t) => 26 - 2 * t + 0.2 * t * t];

/**
 * Rows of { id, time, y, truth }. `outcome(truth, time, random, own)` draws one value, where `own` is a standard
 * normal that belongs to the subject; `visits(id, random)` gives their times.
 */
export function simulate({
  subjects = 240,
  classes = 3,
  seed = 1,
  visits = () => [0, 1, 2, 3, 4, 5],
  outcome = (truth, time, random, own) => curves[truth](time) + own + random.normal(),
} = {}) {
  const random = generator(seed);
  return Array.from({ length: subjects }, (_, id) => {
    const [truth, own] = [id % classes, random.normal()];
    return visits(id, random).map((time) => ({ id, time, y: outcome(truth, time, random, own), truth }));
  }).flat();
}

export const tableFrom = (rows) =>
  tableOf("study", Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])])));

export const fitRows = (rows, model, more = {}, options = {}) =>
  analyze(tableFrom(rows), { data, model, ...more }, options);

export const codesOf = ({ notices }) => notices.map(({ code }) => code);

/** The paths of numbers that JSON cannot hold. */
export function unprintable(value, path = "") {
  if (typeof value === "number") return Number.isFinite(value) ? [] : [path];
  if (ArrayBuffer.isView(value)) return [path];
  return typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, item]) => unprintable(item, `${path}.${key}`))
    : [];
}
