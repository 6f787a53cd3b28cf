// A class keeps its colour as k grows: each takes the style of the class of the fit before that it overlaps most.
import { range } from "d3-array";
import type { ClassFit, Fit } from "../../wasm/result.ts";

/** Counts the subjects in each pair of classes, both from 1. */
export function crossTable(from: ArrayLike<number>, to: ArrayLike<number>, rows: number, columns: number): number[][] {
  const counts = Array.from({ length: rows }, () => new Array<number>(columns).fill(0));
  for (let subject = 0; subject < from.length; subject++) counts[from[subject] - 1][to[subject] - 1]++;
  return counts;
}

const counted = new WeakMap<number[], { from: number[]; counts: number[][] }>();

/** The cross table of two fits' classes, counted once. */
export function movesBetween(from: ClassFit, to: ClassFit): number[][] {
  let known = counted.get(to.assignment);
  if (known?.from !== from.assignment) {
    known = { from: from.assignment, counts: crossTable(from.assignment, to.assignment, from.k, to.k) };
    counted.set(to.assignment, known);
  }
  return known.counts;
}

function inherited(slots: number[], moves: number[][], k: number): number[] {
  const pairs = moves.flatMap((row, from) => row.map((count, to) => ({ slot: slots[from], to, count })));
  const taken = new Array<number | undefined>(k).fill(undefined);
  for (const { slot, to } of pairs.sort((a, b) => b.count - a.count))
    if (taken[to] === undefined && !taken.includes(slot)) taken[to] = slot;
  let next = slots.length;
  return taken.map((slot) => slot ?? next++);
}

const classed = (fit: Fit): fit is ClassFit => "assignment" in fit && (fit as ClassFit).classes.length === fit.k;

/** For each class of the fit with k classes, its place in the palette. */
export function paletteSlots(fits: readonly Fit[], k: number): number[] {
  const chain = fits.filter(classed).filter((fit) => fit.k <= k);
  if (chain.at(-1)?.k !== k) return range(k);
  return chain
    .slice(1)
    .reduce((slots, fit, at) => inherited(slots, movesBetween(chain[at], fit), fit.k), range(chain[0].k));
}
