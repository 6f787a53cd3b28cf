// Numbers as tables and charts print them, and as users type them.
import type { Figure } from "../wasm/result.ts";
import { fixedBeside, grouped } from "../wasm/text.ts";

/**
 * `percent` takes a share from 0 to 1, and so does `leastShare`. No value is rounded across that or one of its `limits`.
 * The default is four significant digits.
 */
export type Format =
  | "integer"
  | "percent"
  | "p"
  | { leastShare: number }
  | { decimals: number; limits?: readonly number[] }
  | { significant: number };

export const significance = 0.05;

/** An entropy is called good above 0.8, and too low for the corrections below 0.6. */
export const entropyFormat = (decimals: number): Format => ({ decimals, limits: [0.6, 0.8] });

const asPercent = (share: number, limits: number[] = []): string =>
  share > 0 && share < 0.0005 ? "<0.1%" : `${fixedBeside(share, 1, limits, 2)}%`;

function withDigits(value: number, digits: number): string {
  if (value === 0) return "0";
  const magnitude = Math.floor(Math.log10(Math.abs(Number(value.toPrecision(digits)))));
  if (magnitude < -4 || magnitude > 11) return value.toExponential(digits - 1);
  return value.toFixed(Math.max(0, digits - 1 - magnitude));
}

/** A bootstrap p at its floor is only a bound: "<0.01" when none of 100 replicates reached the statistic. */
export function formatBootstrapP({ p, replicates }: { p: number; replicates: number }): string {
  return p > 1 / (replicates + 0.5) ? formatNumber(p, "p") : `<${Math.ceil(1000 / replicates) / 1000}`;
}

/** What follows "p" in a sentence: "= 0.317" or "< 0.01". */
export const asRelation = (formatted: string): string => `= ${formatted}`.replace("= <", "< ");

export function formatNumber(value: Figure | undefined, format: Format = { significant: 4 }): string {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  if (format === "integer") return grouped(Math.round(value));
  if (format === "percent") return asPercent(value);
  if (format === "p") return value < 0.001 ? "<0.001" : fixedBeside(value, 3, [significance]);
  if ("leastShare" in format) return asPercent(value, [format.leastShare]);
  if ("significant" in format) return withDigits(value, format.significant);
  return fixedBeside(value, format.decimals, format.limits ?? []);
}

/** What was typed, as a number if it is one. */
export const numberOrText = (text: string): number | string =>
  text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
