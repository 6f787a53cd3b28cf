// shpjs ships no declarations, and the published ones describe an older version.
declare module "shpjs" {
  import type { FeatureCollection, GeoJsonProperties, Geometry } from "geojson";

  /** In longitude and latitude, if `prj` is given and understood. */
  export function parseShp(shp: Uint8Array, prj?: Uint8Array): Geometry[];
  export function parseDbf(dbf: Uint8Array, encoding: string): GeoJsonProperties[];
  export function combine(parts: [Geometry[], GeoJsonProperties[]]): FeatureCollection;
}
