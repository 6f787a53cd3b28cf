// The columns that could describe a subject, and why the rest cannot.
import { type AfterColumn, Columns, joinOf } from "../../../wasm/after/columns.ts";
import type { AfterSpec } from "../../../wasm/after/recipe.ts";
import type { Join } from "../../../wasm/after/result.ts";
import { Refusal } from "../../../wasm/errors.ts";
import type { Result } from "../../../wasm/methods.ts";
import { wideColumns } from "../../../wasm/study/layout.ts";
import { columnsNamed, folded, type Table } from "../../../wasm/study/table.ts";

export type Offered = Pick<AfterColumn, "name" | "levels" | "reference" | "codes">;

export interface Offer {
  columns: Offered[];
  refused: Refusal[];
  join?: Join;
}

const mostOffered = 1000;

/** The second file's column that is named as the first file's id is, or else its first. */
export const likelyId = (second: Table, { recipe }: Result): string =>
  (columnsNamed(second, recipe.data.id ?? "id")[0] ?? second.columns[0]).name;

export async function offerOf(
  table: Table,
  { recipe: { data }, ids }: Result,
  spec: Pick<AfterSpec, "id" | "data">,
  second: Table | undefined,
  signal: AbortSignal,
): Promise<Offer> {
  const reader = new Columns(table, data, ids, spec, second);
  const offer: Offer = { columns: [], refused: [], join: reader.second && joinOf(reader.own, reader.second, ids) };
  // A wide file's first wave is often a baseline characteristic; its later waves are not.
  const waves = wideColumns(data).slice(1);
  const taken = new Set(
    [data.id, data.time, data.outcome, waves, second && spec.id].flat().map((name) => folded(name ?? "")),
  );
  const names = new Map([...table.columns, ...(second?.columns ?? [])].map(({ name }) => [folded(name), name]));
  for (const [key, name] of names) {
    if (taken.has(key)) continue;
    if (signal.aborted || offer.columns.length === mostOffered) break;
    try {
      const { levels, reference, codes } = await reader.read(name);
      offer.columns.push({ name, levels, reference, codes });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      offer.refused.push(error);
    }
  }
  return offer;
}
