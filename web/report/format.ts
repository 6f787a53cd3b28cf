import type { Language } from "../../wasm/text.ts";
import { formatNumber } from "../numbers.ts";
import { type Cell, type Column, type ReportTable, richCell, type Words } from "./table.ts";

export const wordsIn = (words: Words, language: Language): string =>
  typeof words === "string" ? words : words[language];

/** A cell's text, without its mark. */
export function formatCell(cell: Cell, column: Column | undefined, language: Language): string {
  const { value, format = column?.format, aside, asideFormat = format } = richCell(cell);
  const main = value === null || typeof value === "number" ? formatNumber(value, format) : wordsIn(value, language);
  if (aside === undefined || value === null) return main;
  const parts = [aside].flat().map((figure) => formatNumber(figure, asideFormat));
  return `${main} (${parts.join({ en: " to ", zh: "～" }[language])})`;
}

/** A column's label with the direction that is better. */
export const formatLabel = ({ label, better }: Column, language: Language): string =>
  wordsIn(label, language) + (better ? { lower: " ↓", higher: " ↑" }[better] : "");

/** Runs of neighbouring columns under one heading; empty if no column has a group. */
export function groupsOf({ columns }: ReportTable, language: Language): { label: string; span: number }[] {
  const runs: { label: string; span: number }[] = [];
  for (const { group = "" } of columns.some(({ group }) => group) ? columns : []) {
    const [label, last] = [wordsIn(group, language), runs.at(-1)];
    if (last?.label === label) last.span++;
    else runs.push({ label, span: 1 });
  }
  return runs;
}
