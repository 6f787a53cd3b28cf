// Estimates within sentences.
import type { TermRatio } from "../../wasm/after/result.ts";
import { inEach, joined, type Text } from "../../wasm/text.ts";
import { formatNumber, significance } from "../numbers.ts";
import { ofClasses } from "./after/analyses.ts";
import { notEstimable, pText, ratioCell } from "./after/words.ts";
import { allOf } from "./phrases.ts";
import { type Cell, richCell } from "./table.ts";

export const isSmall = (p?: number | null) => typeof p === "number" && p < significance;

/** "2.10 (95% CI 1.40 to 3.15)", with anything `more` inside the brackets. */
export function estimateWords(cell: Cell, more?: Text): Text {
  const { value, aside, format } = richCell(cell);
  if (typeof value !== "number") return notEstimable;
  const text = (figure: number | null) => formatNumber(figure, format).replace(/^-/, "−");
  const [lower, upper] = Array.isArray(aside) ? aside.map(text) : [];
  const inside = joined(
    { en: "; ", zh: "，" },
    ...(lower ? [{ en: `95% CI ${lower} to ${upper}`, zh: `95% CI：${lower}～${upper}` }] : []),
    ...(more ? [more] : []),
  );
  return inside.en
    ? { en: `${text(value)} (${inside.en})`, zh: `${text(value)}（${inside.zh}）` }
    : inEach(() => text(value));
}

/** "a in class 1 and b in class 2" */
export const inClasses = (figures: [k: number, figure: Text][], preposition = "in"): Text => ({
  en: allOf(figures.map(([k, { en }]) => `${en} ${preposition} class ${k}`)).en,
  zh: figures.map(([k, { zh }]) => `类别 ${k} 为 ${zh}`).join("，"),
});

export const effectWords = (effects: TermRatio[] | undefined, withP = false): Text =>
  inClasses(
    ofClasses(effects).map((effect) => [
      effect.class,
      estimateWords(ratioCell(effect), withP && effect.p !== null ? pText(effect.p) : undefined),
    ]),
    "for",
  );
