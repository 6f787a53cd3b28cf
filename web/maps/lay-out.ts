// From a map's settings and a result's ids to joined, projected regions. The map libraries load on the first call.
import { type AtlasName, atlases } from "./atlases.ts";
import type { Boundaries, Layer } from "./boundaries.ts";
import { guessJoin, type Join, type JoinKey, joinRegions, regionNames } from "./join.ts";
import type { Outlines } from "./projections.ts";
import type { MapSettings } from "./settings.ts";

export interface LaidOut extends Join, Outlines {
  boundaries: Boundaries;
  key: JoinKey;
  names: string[];
  yDown: boolean;
}

const boundariesOf = async (source: MapSettings["source"]) =>
  typeof source === "string" ? (await atlases[source].load()).default : source;

// Maps that are projected for the web lie within a screen's pixels; a survey's metres or feet never do.
const liesOnScreen = ({ regions }: Layer) =>
  regions.every(({ polygons }) =>
    polygons.every(([outer]) => outer.every(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) < 2500)),
  );

async function compute(settings: MapSettings, ids: string[]): Promise<LaidOut> {
  const [boundaries, { flatten }] = await Promise.all([boundariesOf(settings.source), import("./projections.ts")]);
  const { layer: place, property } = settings.key ?? guessJoin(boundaries, ids);
  const layer = boundaries.layers[place];
  const join = joinRegions(layer, property, ids);
  const joined = layer.regions.filter((_, at) => join.series[at] >= 0);
  const framed = settings.wholeLayer || joined.length === 0 ? layer.regions : joined;
  const yDown = layer.coordinates === "plane" && (settings.yDown ?? liesOnScreen(layer));
  const outlines = flatten(layer, framed, settings.projection ?? "auto", yDown);
  return {
    boundaries,
    key: { layer: place, property },
    names: regionNames(layer, property),
    yDown,
    ...join,
    ...outlines,
  };
}

const latest = new WeakMap<string[], { inputs: unknown[]; laidOut: Promise<LaidOut> }>();

/** Remembers its last answer for these ids, since a change of colours or of size needs no new one. */
export function layOut(settings: MapSettings, ids: string[]): Promise<LaidOut> {
  const { source, key, projection, wholeLayer, yDown } = settings;
  const inputs = [source, key?.layer, key?.property, projection, wholeLayer, yDown];
  const known = latest.get(ids);
  if (known?.inputs.every((input, at) => input === inputs[at])) return known.laidOut;
  const laidOut = compute(settings, ids);
  latest.set(ids, { inputs, laidOut });
  return laidOut;
}

/** The built-in atlas that has a region for four in five of the ids. Ids with digits may be anything, and get none. */
export async function atlasFor(ids: string[]): Promise<AtlasName | undefined> {
  const most = (count: number) => count >= 0.8 * ids.length;
  if (ids.length < 3 || ids.length > 300 || !most(ids.filter((id) => /^\D{2,}$/.test(id)).length)) return undefined;
  for (const name of ["london", "world"] as const)
    if (most(guessJoin(await boundariesOf(name), ids).matched)) return name;
  return undefined;
}
