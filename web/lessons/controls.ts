// Controls as data, so that one description gives the widget, the link and the benchmark.
import type { Text } from "../../wasm/text.ts";
import type { Words } from "../report/table.ts";

interface Shared<Value> {
  label: Text;
  initial: Value;
  /** It picks what is shown of an answer, and asks nothing new of the engine. */
  browses?: boolean;
}

export interface Slider extends Shared<number> {
  min: number;
  max: number;
  step: number;
  show?(value: number): Words;
  /** It gets a button that advances it, with this many milliseconds for each step. */
  pace?: number;
}

export interface Choice<Value> extends Shared<Value> {
  options: readonly (readonly [Value, Words])[];
}

export type Control = Slider | Choice<string | number>;
export type Values = Record<string, string | number>;
export type Controls<Own> = { [Key in keyof Own]: Choice<Own[Key]> | (number extends Own[Key] ? Slider : never) };
export type Seeded<Own> = Own & { seed: number };

export const mostSeed = 999_999;
export const inPercent = (value: number): string => `${value}%`;

const numberIn = (text: string | null | undefined) => (text?.trim() ? Number(text) : Number.NaN);

/** The number that a text spells, if the slider can take it. */
export function onSlider({ min, max, step }: Pick<Slider, "min" | "max" | "step">, text?: string | null) {
  const value = numberIn(text);
  const steps = (value - min) / step;
  return value >= min && value <= max && Math.abs(steps - Math.round(steps)) < 1e-9 ? value : undefined;
}

function settingOf(control: Control, text: string | null): string | number {
  const given = "options" in control ? control.options.find(([value]) => String(value) === text)?.[0] : undefined;
  return ("options" in control ? given : onSlider(control, text)) ?? control.initial;
}

/** The settings in a link's query. Each one that is absent or bad has its default. */
export function readLink<Own>(controls: Controls<Own>, query: string): Seeded<Own> {
  const given = new URLSearchParams(query);
  const own = Object.entries<Control>(controls as Record<string, Control>).map(([key, control]) => [
    key,
    settingOf(control, given.get(key)),
  ]);
  return { ...Object.fromEntries(own), seed: onSlider({ min: 1, max: mostSeed, step: 1 }, given.get("seed")) ?? 1 };
}

export const writeLink = (values: Values): string =>
  String(new URLSearchParams(Object.entries(values).map(([key, value]) => [key, String(value)])));

/** Equal for settings that ask the same of the engine. */
export const questionOf = (controls: Record<string, Control>, values: Values): string =>
  writeLink(Object.fromEntries(Object.entries(values).filter(([key]) => !controls[key]?.browses)));
