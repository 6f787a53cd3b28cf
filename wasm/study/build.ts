import type { DataSpec } from "../recipe/data.ts";
import type { Needs, Study } from "./study.ts";
import type { Table } from "./table.ts";

export async function buildStudy(_table: Table, _data: DataSpec, _needs: Needs): Promise<Study> {
  throw new Error("not built yet");
}
