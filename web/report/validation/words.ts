import { numberedClass, type Text } from "../../../wasm/text.ts";
import { classCell } from "../names.ts";
import type { Chosen } from "../presenter.ts";
import type { Cell } from "../table.ts";

/** Names the classes of a validated fit, which need not be the one on show. */
export function classCells(chosen: Chosen, k: number): Cell[] {
  return Array.from({ length: k }, (_, at) => (k === chosen.k ? classCell(chosen.names, at) : numberedClass(at + 1)));
}

export const withK = (k: number, { en, zh }: Text): Text => ({ en: `${en} (k = ${k})`, zh: `${zh}（k = ${k}）` });

export const threeDecimals = { decimals: 3 };
export const classColumn = { label: { en: "Class", zh: "类别" } };
