import type { DataSpec } from "../recipe/data.ts";
import { folded } from "./table.ts";

const alwaysMissing = /^(?:|na|n\/a|n\.a\.?|nan|nat|<na>|null|\\n|\.[a-z]?|#n\/a|#null!|#nv|-{1,3}|[–—]+|\/|缺失)$/i;

export interface MissingTest {
  text(text: string): boolean;
  /** The declared codes that are numbers, so that -99 also covers -99.0. */
  numbers: number[];
}

export function missingTest({ missing = [], missingIn = {} }: DataSpec, column = ""): MissingTest {
  const own = Object.entries(missingIn).flatMap(([name, codes]) => (folded(name) === folded(column) ? codes : []));
  const declared = new Set([...missing, ...own].map((code) => folded(String(code))));
  return {
    text: (text) => alwaysMissing.test(text) || (declared.size > 0 && declared.has(folded(text))),
    numbers: [...declared].filter((code) => code !== "" && Number.isFinite(Number(code))).map(Number),
  };
}
