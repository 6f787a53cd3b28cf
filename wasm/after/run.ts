import type { Context } from "../method.ts";
import type { ClassResult } from "../methods.ts";
import type { Table } from "../study/table.ts";
import type { AfterSpec } from "./recipe.ts";

export type AfterResult = Record<string, never>;

/** `subjectTable` is an optional second file of subject-level variables. */
export async function runAfter(
  _table: Table,
  _result: ClassResult,
  _spec: AfterSpec,
  _context: Omit<Context<never>, "publish">,
  _subjectTable?: Table,
): Promise<AfterResult> {
  throw new Error("not built yet");
}
