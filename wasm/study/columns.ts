// Gathers cells into columns. A Map of five million strings would take gigabytes, so entries live in typed arrays.
import { utf16toStringLoose } from "@exodus/bytes/utf16.js";
import { Refusal } from "../errors.ts";
import { isoDate } from "./dates.ts";
import type { Column, Table } from "./table.ts";

type Growable = Int32Array | Uint32Array | Uint16Array | Float64Array;

/** The same array if it has room for `size` items, otherwise a longer copy. */
export function withRoom<Items extends Growable>(items: Items, size: number): Items {
  if (size <= items.length) return items;
  const longer = new (items.constructor as new (length: number) => Items)(Math.max(size, items.length * 2));
  longer.set(items);
  return longer;
}

const plainNumber = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

export class ColumnBuilder {
  #codes: Int32Array;
  #units = new Uint16Array(32);
  #bounds = new Uint32Array(16);
  #numbers = Float64Array.of(Number.NaN);
  #entries = 1;
  /** Open addressing, in pairs: a hash, and its entry or 0. */
  #slots = new Int32Array(32);
  #lastText = "";
  #lastEntry = 0;

  constructor(expectedRows = 16) {
    this.#codes = new Int32Array(expectedRows);
  }

  get isEmpty(): boolean {
    return this.#entries === 1;
  }

  /** Rows that are never set stay empty. */
  set(row: number, text: string): void {
    if (text === "") return;
    if (text !== this.#lastText) {
      this.#lastEntry = this.#entryOf(text);
      this.#lastText = text;
    }
    if (row >= this.#codes.length) this.#codes = withRoom(this.#codes, row + 1);
    this.#codes[row] = this.#lastEntry;
  }

  finish(name: string, rowCount: number): Column {
    return {
      name,
      codes: withRoom(this.#codes, rowCount).slice(0, rowCount),
      text: utf16toStringLoose(this.#units.subarray(0, this.#bounds[this.#entries])),
      bounds: this.#bounds.slice(0, this.#entries + 1),
      numbers: this.#numbers.slice(0, this.#entries),
    };
  }

  #entryOf(text: string): number {
    let hash = 0x811c9dc5 | 0; // FNV-1a
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    hash ^= hash >>> 15;
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash && this.#spells(slots[slot + 1], text)) return slots[slot + 1];
    const entry = this.#append(text);
    slots[slot] = hash;
    slots[slot + 1] = entry;
    if (entry * 3 > slots.length) this.#rehash();
    return entry;
  }

  #spells(entry: number, text: string): boolean {
    const start = this.#bounds[entry];
    if (this.#bounds[entry + 1] - start !== text.length) return false;
    for (let at = 0; at < text.length; at++) if (this.#units[start + at] !== text.charCodeAt(at)) return false;
    return true;
  }

  #append(text: string): number {
    const entry = this.#entries++;
    const start = this.#bounds[entry];
    if (start + text.length > this.#units.length) this.#units = withRoom(this.#units, start + text.length);
    if (entry + 2 > this.#bounds.length) this.#bounds = withRoom(this.#bounds, entry + 2);
    if (entry >= this.#numbers.length) this.#numbers = withRoom(this.#numbers, entry + 1);
    for (let at = 0; at < text.length; at++) this.#units[start + at] = text.charCodeAt(at);
    this.#bounds[entry + 1] = start + text.length;
    const value = text.length < 400 && plainNumber.test(text) ? Number(text) : Number.NaN;
    this.#numbers[entry] = Number.isFinite(value) ? value : Number.NaN;
    return entry;
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}

export type Cell = string | number | boolean | Date | null | undefined;

/** A cell as a file would spell it. */
export function textOf(cell: Cell): string {
  if (typeof cell === "string") return cell.trim();
  if (cell === null || cell === undefined || Number.isNaN(Number(cell))) return "";
  if (cell instanceof Date) return isoDate(cell.getTime());
  return typeof cell === "boolean" ? String(cell).toUpperCase() : String(cell);
}

export function columnOf(name: string, cells: ArrayLike<Cell>): Column {
  const builder = new ColumnBuilder();
  for (let row = 0; row < cells.length; row++) builder.set(row, textOf(cells[row]));
  return builder.finish(name, cells.length);
}

/** A table from values in memory: `tableOf("visits", { id: [1, 1], time: [0, 1], y: [2.5, null] })`. */
export function tableOf(name: string, cells: Record<string, ArrayLike<Cell>>): Table {
  const columns = Object.entries(cells).map(([name, values]) => columnOf(name, values));
  const rowCount = columns[0]?.codes.length ?? 0;
  const uneven = columns.find(({ codes }) => codes.length !== rowCount);
  if (uneven)
    throw new Refusal("uneven-columns", {
      en: `Column "${uneven.name}" has ${uneven.codes.length} values, and the first has ${rowCount}. Give each the same number.`,
      zh: `“${uneven.name}”列有 ${uneven.codes.length} 个值，而第一列有 ${rowCount} 个。请使各列长度相同。`,
    });
  const fileRows = new Int32Array(rowCount).map((_, row) => row + 2);
  return { name, rowCount, columns, fileRows, source: { format: "memory", headerRow: 1, skippedRows: [] } };
}
