// A source as a table, and as a study.
import type { DataSpec } from "../../../wasm/recipe/data.ts";
import { buildStudy } from "../../../wasm/study/build.ts";
import type { Needs, Study } from "../../../wasm/study/study.ts";
import type { Table } from "../../../wasm/study/table.ts";
import { readTable } from "../../table/read.ts";
import type { Source } from "../state.ts";
import type { TaskOptions } from "../task.ts";

/** Reads a dropped file, and guesses its layout and columns. */
export async function openSource(file: File, _options: TaskOptions): Promise<{ source: Source; data: DataSpec }> {
  return { source: { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }, data: {} };
}

export const tableFor = ({ bytes, name }: Source, _data: DataSpec): Promise<Table> => readTable(bytes, { name });

export const studyFor = async (source: Source, data: DataSpec, needs: Needs = {}): Promise<Study> =>
  buildStudy(await tableFor(source, data), data, needs);
