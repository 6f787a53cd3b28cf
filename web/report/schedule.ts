import type { Panel } from "../../wasm/core-types.ts";

/** The distinct times, rising; undefined if there are more than `most`. */
export function sharedTimes({ time }: Panel, most: number): number[] | undefined {
  const seen = new Set<number>();
  for (const each of time) if (seen.add(each).size > most) return undefined;
  return [...seen].sort((a, b) => a - b);
}

export const visitCounts = ({ first }: Panel): Int32Array => first.slice(1).map((end, subject) => end - first[subject]);
