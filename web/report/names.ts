// Names for classes, suggested from the level and the direction of their curves.
import { max, mean, min } from "d3-array";
import type { Figure } from "../../wasm/result.ts";
import type { Text } from "../../wasm/text.ts";

export const numberedClass = (number: number): Text => ({ en: `Class ${number}`, zh: `类别 ${number}` });

/** Whether a name already gives the number of its class, as "Class 2" and "State 2" do. */
export const isNumbered = ({ en }: Text, number: number): boolean =>
  new RegExp(`^\\S+ ${number}\\b|^${number}\\b`).test(en);

// Each level, then the lower and the upper of two classes that share it.
const levels: Text[][] = [
  [
    { en: "Low", zh: "低水平" },
    { en: "Very low", zh: "极低水平" },
    { en: "Low", zh: "低水平" },
  ],
  [
    { en: "Moderate", zh: "中等水平" },
    { en: "Lower moderate", zh: "中低水平" },
    { en: "Upper moderate", zh: "中高水平" },
  ],
  [
    { en: "High", zh: "高水平" },
    { en: "High", zh: "高水平" },
    { en: "Very high", zh: "极高水平" },
  ],
];

const directions = {
  stable: { en: "stable", zh: "稳定" },
  rising: { en: "rising", zh: "上升" },
  falling: { en: "falling", zh: "下降" },
  peaking: { en: "rising then falling", zh: "先升后降" },
  dipping: { en: "falling then rising", zh: "先降后升" },
};

// A change counts once it covers this share of the range of all curves.
const leastChange = 0.15;

function directionOf(curve: number[], range: number): Text {
  const [first, last] = [curve[0], curve.at(-1) as number];
  const least = leastChange * range;
  if ((max(curve) as number) - Math.max(first, last) > least) return directions.peaking;
  if (Math.min(first, last) - (min(curve) as number) > least) return directions.dipping;
  if (Math.abs(last - first) <= least) return directions.stable;
  return last > first ? directions.rising : directions.falling;
}

/** Each curve is a class's values in time order. No two classes get the same name. */
export function suggestNames(given: readonly (readonly Figure[])[]): Text[] {
  const curves = given.map((curve) => curve.filter((value) => value !== null));
  if (curves.length === 1) return [{ en: "All subjects", zh: "全部个体" }];
  if (curves.some((curve) => curve.length === 0)) return curves.map((_, at) => numberedClass(at + 1));
  const range = (max(curves.flat()) as number) - (min(curves.flat()) as number);
  const means = curves.map((curve) => mean(curve) as number);
  // Curves that cross at one level are all moderate, however their means rank.
  const [lowest, highest] = [Math.min(...means), Math.max(...means)];
  const spread = Math.max(highest - lowest, 2 * leastChange * range) || 1;
  const kinds = curves.map((curve, at) => ({
    mean: means[at],
    level: Math.min(2, Math.max(0, Math.floor(1.5 + (3 * (means[at] - (lowest + highest) / 2)) / spread))),
    direction: directionOf(curve, range),
  }));
  return kinds.map((kind) => {
    const alike = kinds.filter(({ level, direction }) => level === kind.level && direction === kind.direction);
    const rank = alike.sort((a, b) => a.mean - b.mean).indexOf(kind);
    const level = levels[kind.level][alike.length === 2 ? rank + 1 : 0];
    const letter = alike.length > 2 ? ` ${String.fromCharCode(65 + rank)}` : "";
    return { en: `${level.en}, ${kind.direction.en}${letter}`, zh: `${level.zh}${kind.direction.zh}组${letter}` };
  });
}
