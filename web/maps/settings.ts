// What a user chose for a map. Plain JSON, so that a saved project keeps it.
import type { Text } from "../../wasm/text.ts";
import type { AtlasName } from "./atlases.ts";
import type { Boundaries } from "./boundaries.ts";
import type { JoinKey } from "./join.ts";

export const projectionNames = {
  azimuthal: { en: "Lambert azimuthal equal-area", zh: "兰伯特等积方位投影" },
  albers: { en: "Albers equal-area conic", zh: "阿尔伯斯等积圆锥投影" },
  equalEarth: { en: "Equal Earth", zh: "等积地球投影（Equal Earth）" },
  transverseMercator: { en: "Transverse Mercator", zh: "横轴墨卡托投影" },
  "EPSG:27700": { en: "British National Grid (EPSG:27700)", zh: "英国国家格网（EPSG:27700）" },
  mercator: { en: "Mercator", zh: "墨卡托投影" },
  equirectangular: { en: "Longitude and latitude", zh: "经纬度（等距圆柱投影）" },
} satisfies Record<string, Text>;

export type ProjectionName = keyof typeof projectionNames;

export interface MapSettings {
  source: AtlasName | Boundaries;
  /** The default is guessed. */
  key?: JoinKey;
  projection?: ProjectionName | "auto";
  /** Whether the view takes in the regions without data too. */
  wholeLayer?: boolean;
  /** For a layer in a plane: y grows downwards, as on a screen. The default is guessed. */
  yDown?: boolean;
  /** The default is the built-in atlas's, or the file's name. */
  credit?: string;
  /** The id of what colours the regions; the default is the first on offer. */
  measure?: string;
  /** A column of the data file, by id, if it is the measure. */
  column?: { name: string; values: [id: string, value: number][] };
}
