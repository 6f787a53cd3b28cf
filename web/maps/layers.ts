// GeoJSON and TopoJSON to layers of regions.

import { sum } from "d3-array";
import { geoArea } from "d3-geo";
import type { GeoJSON, Geometry, Position } from "geojson";
import { feature } from "topojson-client";
import type { Topology } from "topojson-specification";
import {
  boundaryLimits,
  checkRegionCount,
  type Layer,
  type Point,
  type Polygon,
  type Region,
  tooLarge,
} from "./boundaries.ts";
import { gridNamed } from "./grids.ts";

export type Geography = (GeoJSON | Topology) & { crs?: { properties?: { name?: string } } };

function polygonsOf(geometry: Geometry | null): Position[][][] {
  if (geometry?.type === "Polygon") return [geometry.coordinates];
  if (geometry?.type === "MultiPolygon") return geometry.coordinates;
  return geometry?.type === "GeometryCollection" ? geometry.geometries.flatMap(polygonsOf) : [];
}

function closedRing(ring: Position[]): Point[] {
  const points = ring.map(([x, y]): Point => {
    if (typeof x !== "number" || typeof y !== "number" || Math.abs(x) + Math.abs(y) > 1e12)
      throw new TypeError("not a coordinate");
    return [x, y];
  });
  const [first, last] = [points[0], points.at(-1)];
  return last && (first[0] !== last[0] || first[1] !== last[1]) ? [...points, first] : points;
}

const hasExtent = (ring: Point[]) =>
  ring.length > 3 && [0, 1].every((axis) => ring.some((point) => point[axis] !== ring[0][axis]));

function regionsOf(json: GeoJSON): Region[] {
  if (json.type === "FeatureCollection") return json.features.flatMap(regionsOf);
  const { id, properties, geometry } = json.type === "Feature" ? json : { id: null, properties: null, geometry: json };
  const named = Object.entries({ ...properties, id: properties?.id ?? id })
    .filter(([, value]) => typeof value === "string" || Number.isFinite(value))
    .map(([key, value]) => [key, String(value)]);
  const polygons = polygonsOf(geometry)
    .map((rings) => rings.map(closedRing).filter(hasExtent))
    .filter((rings) => rings.length > 0);
  return polygons.length > 0 ? [{ properties: Object.fromEntries(named), polygons }] : [];
}

// On a sphere a ring bounds two areas, and d3 fills the one on its right. Files wind either way, and mean the smaller.
function rewound(polygon: Polygon): Polygon[] {
  const areaOf = (...coordinates: Point[][]) => geoArea({ type: "Polygon", coordinates });
  // In steradians. Below about 400 m², d3 cannot tell the sides of a ring apart.
  const isProper = (area: number) => area > 1e-11 && area < 2 * Math.PI;
  // The largest ring is the outer one: around a pole, the first may be the pole itself.
  const [outer, ...holes] = polygon
    .map((ring) => ({ ring, area: areaOf(ring) }))
    .map(({ ring, area }) =>
      area > 2 * Math.PI ? { ring: ring.toReversed(), area: 4 * Math.PI - area } : { ring, area },
    )
    .filter(({ area }) => isProper(area))
    .sort((a, b) => b.area - a.area)
    .map(({ ring }) => ring);
  if (!outer) return [];
  const whole = [outer, ...holes.map((ring) => ring.toReversed())];
  return holes.length === 0 || isProper(areaOf(...whole)) ? [whole] : [[outer]];
}

const ringsOf = (regions: Region[]) => regions.flatMap(({ polygons }) => polygons.flat());

function layerOf(name: string, regions: Region[], crs = ""): Layer {
  const inDegrees = () =>
    ringsOf(regions).every((ring) => ring.every(([x, y]) => Math.abs(x) < 361 && Math.abs(y) < 90.1));
  if (!inDegrees()) {
    const grid = gridNamed(crs);
    const unproject = (polygon: Polygon) => polygon.map((ring) => ring.map((point) => grid?.inverse(point) as Point));
    const unprojected = grid && regions.map((region) => ({ ...region, polygons: region.polygons.map(unproject) }));
    return unprojected ? layerOf(name, unprojected) : { name, coordinates: "plane", regions };
  }
  const wound = regions.map((region) => ({ ...region, polygons: region.polygons.flatMap(rewound) }));
  return { name, coordinates: "degrees", regions: wound.filter(({ polygons }) => polygons.length > 0) };
}

// Shared arcs let a small topology stand for a vast number of points, so they are counted before they are expanded.
function pointsIn({ arcs, objects }: Topology): number {
  const count = (part: unknown): number => {
    if (typeof part === "number") return arcs[part < 0 ? ~part : part].length;
    if (Array.isArray(part)) return sum(part, count);
    const { arcs: own, geometries } = part as { arcs?: unknown; geometries?: unknown };
    return count(own ?? geometries ?? []);
  };
  return count(Object.values(objects));
}

/** The layers that hold areas. Throws if the geography is malformed, and refuses one past the limits. */
export function layersOf(name: string, json: Geography): Layer[] {
  const tooDetailed = () => tooLarge(name, boundaryLimits.points, { en: "points", zh: "个顶点" });
  if (json.type === "Topology" && pointsIn(json) > boundaryLimits.points) throw tooDetailed();
  const parts =
    json.type === "Topology"
      ? Object.entries(json.objects).map(([key, object]) => ({ key, regions: regionsOf(feature(json, object)) }))
      : [{ key: name, regions: regionsOf(json) }];
  const all = parts.flatMap(({ regions }) => regions);
  checkRegionCount(name, all.length);
  if (sum(ringsOf(all), (ring) => ring.length) > boundaryLimits.points) throw tooDetailed();
  return parts
    .map(({ key, regions }) => layerOf(key, regions, json.crs?.properties?.name))
    .filter(({ regions }) => regions.length > 0);
}
