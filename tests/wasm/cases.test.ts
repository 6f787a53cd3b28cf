// The reference cases on simulated data: each has a recipe, and the values that other software gives.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { analyze, readTable } from "../../web/index.ts";
import { compareResult } from "./cases/compare.ts";

const pathOf = (name) => fileURLToPath(new URL(`../data/${name}`, import.meta.url));

describe.each([1, 2, 3])("seed %i", (seed) => {
  test.each(readdirSync(pathOf("cases")))("%s", async (name) => {
    const reference = JSON.parse(readFileSync(pathOf(`cases/${name}`), "utf8"));
    const table = await readTable(readFileSync(pathOf(reference.data)), { name: reference.data });
    const result = await analyze(table, { ...reference.recipe, seed });
    expect(compareResult(result, reference, pathOf(reference.data))).toEqual([]);
  });
});
