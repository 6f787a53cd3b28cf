// Simulated subjects in three classes of equal size, seen at eight waves.
import { expect } from "vitest";
import { tableOf } from "../../../web/index.ts";
import { generator } from "../../bench/workloads.ts";

export const data = { id: "id", time: "time", outcome: "y" };

export const trueClass = (id) => 1 + (Number(id) % 3);

const curves = [(t) => 14 - t, (t) => 34 - 0.6 * (t - 3.5) ** 2, (t) => 50 + 1.5 * t];

/** `y` is normal, `count` is Poisson, and `a`, `b` and `c` are the class, with errors. */
export function clearRows(subjects, { seed = 1, noise = 0.5 } = {}) {
  const { uniform, normal, poisson } = generator(seed);
  return Array.from({ length: subjects * 8 }, (_, row) => {
    const [id, time] = [1 + Math.floor(row / 8), row % 8];
    const truth = trueClass(id);
    const mean = curves[truth - 1](time);
    const item = () => (uniform() < noise / 10 ? 1 + Math.floor(3 * uniform()) : truth);
    return { id, time, y: mean + noise * normal(), count: poisson(mean), a: item(), b: item(), c: item(), truth };
  });
}

export const tableFrom = (rows, name = "rows") =>
  tableOf(name, Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])])));

/** The share of subjects in the commonest true class of their own class. */
export function agreeing(assignment, truth) {
  const inClass = (label) => truth.filter((_, at) => assignment[at] === label);
  const commonest = (members) => Math.max(...members.map((each) => members.filter((other) => other === each).length));
  return [...new Set(assignment)].reduce((total, label) => total + commonest(inClass(label)), 0) / truth.length;
}

/** No NaN, no infinity and no typed array. */
export function expectPlainJson(value) {
  const faults = [];
  JSON.stringify(value, (key, item) => {
    if (ArrayBuffer.isView(item) || (typeof item === "number" && !Number.isFinite(item))) faults.push(key);
    if (typeof item === "string" && /\b(NaN|undefined)\b/.test(item)) faults.push(item);
    return item;
  });
  expect(faults).toEqual([]);
}
