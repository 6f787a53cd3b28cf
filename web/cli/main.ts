#!/usr/bin/env node
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { analyze, Refusal, readTable } from "../index.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { recipe: { type: "string", default: "" }, json: { type: "boolean" }, workers: { type: "string" } },
});
try {
  const table = await readTable(await readFile(positionals[1]), { name: positionals[1] });
  const recipe = JSON.parse(await readFile(values.recipe, "utf8"));
  const result = await analyze(table, recipe, { workers: values.workers ? Number(values.workers) : undefined });
  process.stdout.write(`${JSON.stringify(result)}\n`);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
