// Numbers, cells and headings as text.
import type { Figure } from "../../wasm/result.ts";
import { type Language, languages, type Text } from "../../wasm/text.ts";
import { type Cell, type Column, type Format, type ReportTable, richCell, type Words } from "./table.ts";

export const wordsIn = (words: Words, language: Language): string =>
  typeof words === "string" ? words : words[language];

/** A text made by the same rule in each language. */
export const inEach = (write: (language: Language) => string): Text =>
  Object.fromEntries(languages.map((language) => [language, write(language)])) as Text;

const counts = new Intl.NumberFormat("en");

function withDigits(value: number, digits: number): string {
  if (value === 0) return "0";
  const magnitude = Math.floor(Math.log10(Math.abs(Number(value.toPrecision(digits)))));
  if (magnitude < -4 || magnitude > 11) return value.toExponential(digits - 1);
  return value.toFixed(Math.max(0, digits - 1 - magnitude));
}

export function formatNumber(value: Figure | undefined, format: Format = { significant: 4 }): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  if (format === "integer") return counts.format(Math.round(value));
  if (format === "percent") return value > 0 && value < 0.0005 ? "<0.1%" : `${(100 * value).toFixed(1)}%`;
  if (format === "p") return value < 0.001 ? "<0.001" : value.toFixed(3);
  if ("significant" in format) return withDigits(value, format.significant);
  return value.toFixed(format.decimals).replace(/^-(?=[0.]+$)/, "");
}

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
