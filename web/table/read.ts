import Papa from "papaparse";
import { tableOf } from "../../wasm/study/columns.ts";
import type { Table } from "../../wasm/study/table.ts";

export interface ReadOptions {
  /** The file's name, for messages. */
  name?: string;
}

export async function readTable(input: Uint8Array | ArrayBuffer | string, options: ReadOptions = {}): Promise<Table> {
  const text = typeof input === "string" ? input : new TextDecoder().decode(input);
  const [header, ...rows] = Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
  const cells = header.map((name, at) => [name, rows.map((row) => row[at])]);
  return tableOf(options.name ?? "The file", Object.fromEntries(cells));
}
