import { describe, expect, it } from "vitest";
import { formatNumber } from "../../../web/numbers.ts";
import { tableCsv } from "../../../web/report/csv.ts";
import { formatCell } from "../../../web/report/format.ts";
import { paletteSlots } from "../../../web/report/lineage.ts";
import { suggestNames } from "../../../web/report/names.ts";
import { studyOfResult } from "../../../web/report/study.ts";
import { gridOf } from "../grid.ts";

it.each([
  [1234.5678, undefined, "1235"],
  [0.012345, undefined, "0.01235"],
  [9.99996, undefined, "10.00"],
  [-3.169e-9, undefined, "-3.169e-9"],
  [-0.004, { decimals: 2 }, "0.00"],
  [0.00099, "p", "<0.001"],
  [0.0496, "p", "0.0496"],
  [0.0504, "p", "0.050"],
  [0.696, { decimals: 2, limits: [0.7] }, "0.696"],
  [0.69996, { decimals: 2, limits: [0.7] }, "0.69996"],
  [0.7004, { decimals: 2, limits: [0.7] }, "0.70"],
  [0.7045, { decimals: 2, limits: [0.704] }, "0.705"],
  [0.0496, { leastShare: 0.05 }, "4.96%"],
  [0.29, { leastShare: 0.29 }, "29.0%"],
  [0.0002, "percent", "<0.1%"],
  [0.125, "percent", "12.5%"],
  [700000, "integer", "700,000"],
  [null, "p", "–"],
])("writes %s as %j: %s", (value, format, text) => expect(formatNumber(value, format)).toBe(text));

describe("a table", () => {
  const ratio = { value: 1 / 3, aside: [-0.5, 2] };
  const table = {
    columns: [{ label: { en: "Term", zh: "项" } }, { label: "OR", format: { decimals: 2 }, better: "lower" }],
    rows: [{ kind: "heading", cells: ["=A1"] }, { cells: ["age", ratio] }, { cells: ["sex", null] }],
  };

  it("reads as text in either language", () => {
    expect(gridOf(table, "en")).toEqual([
      ["Term", "OR ↓"],
      ["=A1", ""],
      ["age", "0.33 (-0.50 to 2.00)"],
      ["sex", "–"],
    ]);
    expect(formatCell(ratio, table.columns[1], "zh")).toBe("0.33 (-0.50～2.00)");
  });

  it("keeps every digit in CSV, and no formula", () => {
    const lines = ["\ufeffTerm,OR,OR: lower,OR: upper", "'=A1,,,", `age,${1 / 3},-0.5,2`, "sex,,,", ""];
    expect(tableCsv(table, "en").split("\r\n")).toEqual(lines);
  });
});

describe("suggested names", () => {
  const names = (...curves) => suggestNames(curves).map(({ en }) => en);

  it("give level and direction", () => {
    expect(names([0, 0.2, 0], [2, 9, 3], [10, 9, 6])).toEqual([
      "Low, stable",
      "Moderate, rising then falling",
      "High, falling",
    ]);
  });

  it("call curves that cross at one level moderate", () => {
    expect(names([0, 5, 10], [10, 5.2, 0])).toEqual(["Moderate, rising", "Moderate, falling"]);
  });

  it("tell classes of one level and direction apart by when they change", () => {
    expect(names([0, 1, 1, 9, 0], [0, 9, 1, 1.5, 0], [0, 1, 9, 2, 0])).toEqual([
      "Late peak",
      "Early peak",
      "Middle peak",
    ]);
    expect(names([0, 9, 9, 9, 9], [3, 3, 3, 3, 12], [30, 30, 30, 30, 30])).toEqual([
      "Low, rising early",
      "Low, rising late",
      "High, stable",
    ]);
  });

  it("tell them apart by how much they change, or else by level", () => {
    expect(names([7, 5, 3], [10, 5, 0])).toEqual(["Falling gently", "Falling steeply"]);
    expect(names([0, 2, 4], [1, 3, 5], [12, 12, 12])).toEqual(["Very low, rising", "Low, rising", "High, stable"]);
  });

  it("call no class stable that doubles, and no low peak tall beside a taller one", () => {
    const amounts = (...curves) => suggestNames(curves, { amounts: true }).map(({ en }) => en);
    expect(amounts([2, 4, 6], [10, 20, 35], [20, 22, 24])).toEqual(["Low, rising", "High, rising", "High, stable"]);
    expect(amounts([0, 1.5, 0], [0, 3.4, 0], [0, 9, 0]).join()).not.toMatch(/tall/);
  });

  it("call a curve with both a peak and a dip fluctuating", () => {
    expect(names([0, 2, 0, -2, 0], [9, 9, 9, 9, 9])).toEqual(["Low, fluctuating", "High, stable"]);
  });

  it("tell two peaks from one with a notch", () => {
    expect(names([0, 8, 1, 8, 0], [0, 7, 5, 7, 0])).toEqual([
      "Moderate, multiple peaks",
      "Moderate, rising then falling",
    ]);
  });

  it("overlook a brief spike in a long curve", () => {
    const rising = Array.from({ length: 200 }, (_, at) => at / 200 + (at === 170 ? 1 : 0));
    expect(names(rising, Array(200).fill(2))).toEqual(["Low, rising", "High, stable"]);
  });

  it("keep a curve's place in time when its start was not seen", () => {
    expect(names([null, null, 0, 9, 0], [0, 3, 9, 3, 0])).toEqual(["Late peak", "Early peak"]);
  });

  it("are all different for parallel bands", () => {
    for (let k = 2; k <= 12; k++)
      expect(new Set(names(...Array.from({ length: k }, (_, at) => [at, at]))).size).toBe(k);
  });
});

it("lets a class keep its colour when another is added below it", () => {
  const fitOf = (assignment) => ({ k: Math.max(...assignment), assignment, classes: [...new Set(assignment)] });
  const fits = [fitOf([1, 1, 1, 1, 1, 1]), fitOf([1, 1, 2, 2, 2, 2]), fitOf([1, 1, 2, 3, 3, 3])];
  expect([1, 2, 3].map((k) => paletteSlots(fits, k))).toEqual([[0], [1, 0], [1, 2, 0]]);
});

it("narrows a study to the subjects of a result", () => {
  const values = Float64Array.of(10, 11, 20, 30, 31);
  const panel = {
    first: Int32Array.of(0, 2, 3, 5),
    time: values,
    outcomes: [values],
    covariates: [],
    predictors: [Float64Array.of(1, 2, 3)],
  };
  const narrow = studyOfResult(
    { ids: ["a", "b", "c"], rows: Int32Array.of(4, 3, 2, 1, 0), panel },
    { ids: ["a", "c"] },
  );
  const { first, outcomes, predictors } = narrow.panel;
  expect([first, outcomes[0], predictors[0], narrow.rows].map((list) => [...list])).toEqual([
    [0, 2, 4],
    [10, 11, 30, 31],
    [1, 3],
    [4, 3, 1, 0],
  ]);
});
