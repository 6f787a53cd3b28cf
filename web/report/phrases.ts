// Small pieces of prose.
import { extent } from "d3-array";
import { version } from "../../package.json";
import { joined, listOf, separators, type Text } from "../../wasm/text.ts";
import { formatNumber } from "../numbers.ts";

export type Perhaps = Text | false | undefined | null;

export const software = `Trajlab ${version}`;

/** Joins the sentences that apply. */
export function sentences(...all: Perhaps[]): Text {
  const given = all.flatMap((text) => text || []).filter(({ en }) => en !== "");
  return joined(separators.sentence, ...given);
}

export const capital = ({ en, zh }: Text): Text => ({ en: en[0].toUpperCase() + en.slice(1), zh });

export const count = (value: number): string => formatNumber(value, "integer");

/** A number as a person would write it in a sentence. */
export const plain = (value: number): string => String(Number(value.toPrecision(6)));

/** "1 class", "3 classes". */
export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** A name from the user's file. */
export const quoted = (name: string): Text => ({ en: `“${name}”`, zh: `“${name}”` });

export const allOf = (items: readonly (string | number | Text)[]): Text => listOf(items, items.length);
export const namesOf = (names: readonly string[]): Text => allOf(names.map(quoted));

/** From the least to the greatest: "0.85 to 0.97". */
export function spanOf(values: (number | null)[], limits?: number[]): Text {
  const [least, most] = extent(values, (value) => value).map((value) => formatNumber(value, { decimals: 2, limits }));
  return least === most ? { en: least, zh: least } : { en: `${least} to ${most}`, zh: `${least}～${most}` };
}

/** "1 to 5", or "2, 4 and 6". */
export function rangeOf(numbers: number[]): Text {
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  const unbroken = numbers.length > 2 && last - first === numbers.length - 1;
  return unbroken ? { en: `${first} to ${last}`, zh: `${first}～${last}` } : allOf(numbers);
}
