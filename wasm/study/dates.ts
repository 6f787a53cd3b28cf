// Dates in ISO, day-first, month-first and Chinese forms. All are read as UTC, so the machine's zone changes nothing.
import type { DateOrder } from "../recipe/data.ts";
import type { Coding } from "./study.ts";

export const dayMs = 86_400_000;

const months = "january february march april may june july august september october november december".split(" ");
const weekday = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |\s*\(?(?:星期|周)[一二三四五六日天]\)?/;
const clock =
  /(?:t|[ ,:]+|(?<=[日号]))(上午|下午)? ?(\d\d?)[:时](\d\d?)(?:[:分](\d\d?(?:[.,]\d+)?)秒?|分)? ?([ap]m)? ?(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$/;

/** A date's fields as written. `order` is given where the spelling leaves no doubt. */
export interface WrittenDate {
  fields: [number, number, number];
  order?: DateOrder;
  /** A year of two digits could also come first. */
  shortYear?: boolean;
  /** Milliseconds from midnight UTC. */
  clock: number;
}

function clockOf([, half, hours, minutes, seconds = "0", suffix, sign, zoneHours = "0", zoneMinutes = "0"]: string[]) {
  const afternoon = half === "下午" || suffix === "pm";
  const hour = half || suffix ? (Number(hours) % 12) + (afternoon ? 12 : 0) : Number(hours);
  if (Number(hours) > 24 || Number(minutes) > 59) return Number.NaN;
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds.replace(",", "."))) * 1000;
}

function dayOf(text: string): Omit<WrittenDate, "clock"> | undefined {
  const yearFirst =
    /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号.]?$/.exec(text) ??
    /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(text) ??
    /^(\d\d)年(\d\d?)月(\d\d?)[日号]$/.exec(text) ??
    /^(\d{4})[-/年m](\d\d?)月?$/.exec(text);
  if (yearFirst) return { fields: [+yearFirst[1], +yearFirst[2], +(yearFirst[3] ?? 1)], order: "ymd" };
  const yearLast = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})$/.exec(text);
  if (yearLast) return { fields: [+yearLast[1], +yearLast[3], +yearLast[4]], shortYear: yearLast[4].length === 2 };
  const monthYear = /^(\d\d?)[-/](\d{4})$/.exec(text);
  if (monthYear) return { fields: [+monthYear[2], +monthYear[1], 1], order: "ymd" };

  const parts: string[] = text.replace(/(?<=\d)(?:st|nd|rd|th)\b/, "").match(/[a-z]+|\d+|[^-/., ]/g) ?? [];
  const named = parts.findIndex((part) => part.length >= 3 && months.some((month) => month.startsWith(part)));
  if (named < 0) return undefined;
  const month = months.findIndex((name) => name.startsWith(parts[named])) + 1;
  const rest = parts.toSpliced(named, 1);
  if (!rest.every((part) => /^\d+$/.test(part))) return undefined;
  if (rest.length === 1 && rest[0].length === 4) return { fields: [+rest[0], month, 1], order: "ymd" };
  if (rest.length !== 2) return undefined;
  const [year, day] = rest[0].length === 4 ? rest : rest.toReversed();
  return { fields: [+year, month, +day], order: "ymd" };
}

export function writtenDate(cell: string): WrittenDate | undefined {
  if (cell.length > 60) return undefined;
  const text = cell.normalize("NFKC").toLowerCase().replace(weekday, "");
  const time = clock.exec(text);
  const day = dayOf(time ? text.slice(0, time.index) : text);
  return day && { ...day, clock: time ? clockOf(time) : 0 };
}

/** Milliseconds since 1970, or NaN if there is no such day. */
export function instantOf({ fields: [a, b, c], order, clock, shortYear }: WrittenDate, assumed: DateOrder): number {
  if (!order && assumed === "ymd" && !shortYear) return Number.NaN;
  const [written, month, day] = { ymd: [a, b, c], dmy: [c, b, a], mdy: [c, a, b] }[order ?? assumed];
  // Two-digit years turn at 1969, as in POSIX.
  const year = written >= 100 ? written : written + (written >= 69 ? 1900 : 2000);
  const midnight = Date.UTC(year, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && midnight < Date.UTC(year, month, 1);
  return exists ? midnight + clock : Number.NaN;
}

export function looksLikeDate(text: string): boolean {
  const date = writtenDate(text);
  return !!date && (["dmy", "mdy", "ymd"] as const).some((order) => !Number.isNaN(instantOf(date, order)));
}

/** To the second, and without a time of day if it is midnight. */
export const isoDate = (milliseconds: number): string =>
  new Date(Math.round(milliseconds / 1000) * 1000)
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$/, (_, midnight) => (midnight ? "" : "Z"));

/** A time of a study: a number, or an ISO date. */
export const timeText = ({ origin }: Coding["time"], time: number): string =>
  origin === undefined ? String(time) : isoDate(Date.parse(origin) + time * dayMs);

/** The ISO date nearest to a time in days from the origin. */
export const dateAt = (origin: string, days: number): string =>
  isoDate(Math.round(Date.parse(origin) / dayMs + days) * dayMs);
