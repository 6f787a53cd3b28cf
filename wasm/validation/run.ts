import type { Context } from "../method.ts";
import type { ClassResult } from "../methods.ts";
import type { Table } from "../study/table.ts";
import type { ValidateSpec } from "./recipe.ts";

export type ValidationResult = Record<string, never>;

export async function runValidation(
  _table: Table,
  _result: ClassResult,
  _spec: ValidateSpec,
  _context: Omit<Context<never>, "publish">,
): Promise<ValidationResult> {
  throw new Error("not built yet");
}
