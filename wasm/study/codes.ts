// Values such as -99 and 999, which may be codes for a missing value that the user has not declared.
import { listOf, type Notice } from "../text.ts";

const customaryCode = /^(?:-[1-9]|-?(?:9+[6-9]|77+|88+|999\.9+|99\.9+))$/;

/** Customary codes at either end of the values, with a wide gap between them and the rest. */
export function likelyCodes(values: Float64Array): number[] {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < values.length; at++) {
    if (values[at] < least) least = values[at];
    if (values[at] > most) most = values[at];
  }
  if (!customaryCode.test(String(least)) && !customaryCode.test(String(most))) return [];

  const codes = new Map<number, boolean>();
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (!(value < low || value > high)) continue;
    const isCode = codes.get(value) ?? customaryCode.test(String(value));
    if (isCode) codes.set(value, true);
    else [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const found = [...codes.keys()];
  const gap = (high - low) / 2;
  const above = found.filter((code) => code > high + gap);
  // Below a scale that has no negative values, -9 stands apart however wide the scale is, unless -8 to -1 lead up to it.
  const negative = found.filter((code) => code < low);
  const ladder = negative.filter((code) => code > -10).length > 4 || (negative.includes(-1) && high <= 3);
  const below = negative.filter(
    (code) => (code < 0 && low >= 0 && !ladder) || (Math.abs(code) > 10 && code < low - gap),
  );
  return low < high ? [...below, ...above].sort((a, b) => a - b) : [];
}

export interface SuspectedCodes {
  columns: string[];
  codes: number[];
}

export function codesNotice({ columns, codes }: SuspectedCodes): Notice {
  const named = listOf(
    columns.map((name) => ({ en: `"${name}"`, zh: `“${name}”` })),
    4,
  );
  return {
    code: "likely-missing-code",
    en: `${named.en} ${columns.length > 1 ? "have" : "has"} ${codes.join(" and ")}, far from the other values. If that marks a missing value, declare it as one; until then it is analysed as a number.`,
    zh: `${named.zh}中有 ${codes.join("、")}，与其他取值相差很远。如果它代表缺失，请将其设为缺失值代码；否则会按普通数值分析。`,
  };
}
