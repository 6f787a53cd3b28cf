// Flattens a layer into outlines on a canvas of fixed width, which charts scale to their own.
import {
  type GeoProjection,
  type GeoStream,
  geoAzimuthalEqualArea,
  geoBounds,
  geoConicEqualArea,
  geoEqualEarth,
  geoEquirectangular,
  geoIdentity,
  geoMercator,
  geoPath,
  geoProjection,
  geoStream,
  geoTransverseMercator,
} from "d3-geo";
import type { MultiPolygon } from "geojson";
import type { Layer, Point, Region } from "./boundaries.ts";
import { britishGrid } from "./grids.ts";
import type { ProjectionName } from "./settings.ts";

/** In degrees. `centre` is a longitude, and `width` runs east from the western edge, across 180° if need be. */
interface Extent {
  centre: number;
  width: number;
  south: number;
  north: number;
}

const shapeOf = (regions: Region[]): MultiPolygon => ({
  type: "MultiPolygon",
  coordinates: regions.flatMap(({ polygons }) => polygons),
});

function extentOf(regions: Region[]): Extent {
  const [[west, south], [east, north]] = geoBounds(shapeOf(regions));
  const width = east - west + (east < west ? 360 : 0);
  return { centre: width > 250 ? 0 : west + width / 2, width, south, north };
}

const degrees = 180 / Math.PI;
const isRegional = ({ width, south, north }: Extent) => width <= 180 && north - south <= 120;

interface Recipe {
  suits(extent: Extent): boolean;
  make(extent: Extent): GeoProjection;
}

const recipes: Record<ProjectionName, Recipe> = {
  azimuthal: {
    suits: isRegional,
    make: ({ centre, south, north }) => geoAzimuthalEqualArea().rotate([-centre, -(south + north) / 2]),
  },
  albers: {
    suits: isRegional,
    make: ({ centre, south, north }) =>
      geoConicEqualArea()
        .rotate([-centre, 0])
        .parallels([(5 * south + north) / 6, (south + 5 * north) / 6]),
  },
  equalEarth: { suits: () => true, make: ({ centre }) => geoEqualEarth().rotate([-centre, 0]) },
  transverseMercator: {
    suits: ({ width }) => width <= 90,
    make: ({ centre }) => geoTransverseMercator().rotate([-centre, 0]),
  },
  "EPSG:27700": {
    suits: ({ centre, width, south, north }) => Math.abs(centre + 3) + width / 2 < 10 && south > 48 && north < 63,
    make: () =>
      geoProjection((longitude, latitude) => britishGrid.forward<Point>([longitude * degrees, latitude * degrees]))
        .center([-2, 55])
        .precision(0),
  },
  mercator: {
    suits: ({ south, north }) => south > -86 && north < 86,
    make: ({ centre }) => geoMercator().rotate([-centre, 0]),
  },
  equirectangular: { suits: () => true, make: ({ centre }) => geoEquirectangular().rotate([-centre, 0]) },
};

const canvasWidth = 4000;

export interface Outlines {
  /** Each region's SVG path, in whole units of the canvas; empty if it is out of view. */
  paths: string[];
  /** Where to mark a region that is too small to see. */
  specks: (Point | undefined)[];
  size: Point;
  /** Absent for a layer that came projected. */
  projection?: ProjectionName;
  suitable: ProjectionName[];
}

// Whole units drop the points that no screen or print could tell apart.
function trace(region: Region, project: (stream: GeoStream) => GeoStream) {
  const parts: string[] = [];
  let [x0, y0, opening] = [0, 0, true];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const sink: GeoStream = {
    point(exactX, exactY) {
      const [x, y] = [Math.round(exactX), Math.round(exactY)];
      if (!Number.isFinite(x + y) || (!opening && Math.abs(x - x0) + Math.abs(y - y0) < 2)) return;
      parts.push(opening ? `M${x},${y}` : `l${x - x0},${y - y0}`);
      [x0, y0, opening] = [x, y, false];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    },
    lineStart() {},
    lineEnd() {
      if (!opening) parts.push("Z");
      opening = true;
    },
    polygonStart() {},
    polygonEnd() {},
  };
  geoStream(shapeOf([region]), project(sink));
  const isSpeck = parts.length > 0 && Math.max(right - left, bottom - top) < canvasWidth / 250;
  return { path: parts.join(""), speck: isSpeck ? ([(left + right) / 2, (top + bottom) / 2] as Point) : undefined };
}

/** The view is fitted to `framed`. A projection that does not suit them gives way to the automatic one. */
export function flatten(layer: Layer, framed: Region[], wanted: ProjectionName | "auto", yDown: boolean): Outlines {
  const extent = layer.coordinates === "degrees" ? extentOf(framed) : undefined;
  const suitable = extent
    ? (Object.keys(recipes) as ProjectionName[]).filter((name) => recipes[name].suits(extent))
    : [];
  const name = suitable.find((each) => each === wanted) ?? suitable.at(0);
  const projection = extent && name ? recipes[name].make(extent) : geoIdentity().reflectY(!yDown);
  const margin = canvasWidth / 100;
  const shape = shapeOf(framed);
  projection.fitSize([canvasWidth - 2 * margin, 1.5 * canvasWidth], shape);
  const [[left, top], [right, bottom]] = geoPath(projection).bounds(shape);
  const [x, y] = projection.translate();
  const size: Point = [Math.ceil(right - left + 2 * margin), Math.ceil(bottom - top + 2 * margin)];
  projection.translate([x - left + margin, y - top + margin]);
  projection.clipExtent([[0, 0], size]);
  const traced = layer.regions.map((region) => trace(region, (sink) => projection.stream(sink)));
  return {
    paths: traced.map(({ path }) => path),
    specks: traced.map(({ speck }) => speck),
    size,
    projection: name,
    suitable,
  };
}
