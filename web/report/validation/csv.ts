// New subjects' classes as files.
import { tableOf } from "../../../wasm/study/columns.ts";
import type { Table } from "../../../wasm/study/table.ts";
import type { Scored } from "../../../wasm/validation/score.ts";
import { type Classified, csvWithClasses } from "../../table/classified.ts";

/** The rows of the table that was scored, with their subjects' classes. */
export const scoredRowsCsv = (table: Table, scored: Scored): Promise<Blob> =>
  csvWithClasses(table, { ...scored, recipe: { data: scored.data }, fits: [scored] } as Classified, scored.k);

/** One row for each subject. */
export const scoredCsv = (scored: Scored): Promise<Blob> =>
  scoredRowsCsv(tableOf(scored.file, { id: scored.ids }), { ...scored, data: { id: "id" } });
