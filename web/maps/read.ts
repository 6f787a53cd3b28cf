// Bytes to boundaries: GeoJSON, TopoJSON or a shapefile, loose or zipped.
import { unzipSync } from "fflate";
import { combine, parseDbf, parseShp } from "shpjs";
import { Refusal } from "../../wasm/errors.ts";
import { decode } from "../table/decode.ts";
import { type Boundaries, boundaryLimits, tooLarge } from "./boundaries.ts";
import { type Geography, layersOf } from "./layers.ts";

export interface BoundaryFile {
  name: string;
  bytes: Uint8Array;
}

const isJson = (name: string) => /\.(geo|topo)?json$/i.test(name);
const isShapePart = (name: string) => /\.(shp|dbf|prj)$/i.test(name);

function unzipped({ name, bytes }: BoundaryFile): BoundaryFile[] {
  let size = 0;
  const entries = unzipSync(bytes, {
    filter(entry) {
      if (/(^|\/)(__MACOSX|\._)/.test(entry.name) || !(isJson(entry.name) || isShapePart(entry.name))) return false;
      size += entry.originalSize;
      if (size > boundaryLimits.unzippedBytes)
        throw tooLarge(name, boundaryLimits.unzippedBytes / 1e6, { en: "MB once unzipped", zh: "MB，解压后" });
      return true;
    },
  });
  return Object.entries(entries).map(([name, bytes]) => ({ name, bytes }));
}

async function shapefileOf(shp: BoundaryFile, files: BoundaryFile[]): Promise<Geography> {
  const stem = shp.name.slice(0, -3).toLowerCase();
  const [dbf, prj] = ["dbf", "prj"].map((end) => files.find(({ name }) => name.toLowerCase() === stem + end)?.bytes);
  if (!dbf)
    throw new Refusal("boundaries-no-dbf", {
      en: `"${shp.name}" came without its .dbf file, which holds the regions' names. Drop the .shp, .dbf and .prj together, or in one zip.`,
      zh: `“${shp.name}”缺少保存区域名称的 .dbf 文件。请同时拖入 .shp、.dbf 和 .prj 文件，或将它们打成一个 zip 包。`,
    });
  // The records tell their encoding more reliably than a .cpg file, which is often absent. They follow a binary header.
  const records = dbf.subarray(dbf[8] + 256 * dbf[9]).filter((byte) => byte >= 32);
  const { encoding } = await decode(shp.name, records);
  const [shapes, rows] = [parseShp(shp.bytes, prj), parseDbf(dbf, encoding)];
  if (shapes.length !== rows.length) throw new RangeError(`${shapes.length} shapes for ${rows.length} rows`);
  return combine([shapes, rows]);
}

const jsonOf = async ({ name, bytes }: BoundaryFile): Promise<Geography> => JSON.parse((await decode(name, bytes)).text);

async function layersIn(given: BoundaryFile[]) {
  const files = given.flatMap((file) => (/\.zip$/i.test(file.name) ? unzipped(file) : [file]));
  const shapes = files.filter(({ name }) => /\.shp$/i.test(name));
  const read = shapes.length > 0 ? shapes.map((shp) => shapefileOf(shp, files)) : files.map(jsonOf);
  const names = (shapes.length > 0 ? shapes : files).map(({ name }) => name);
  return (await Promise.all(read)).flatMap((geography, at) => layersOf(names[at], geography));
}

/** One file, or the parts of a shapefile. Their size is checked before any is read. */
export async function readBoundaries(given: Pick<File, "name" | "size" | "arrayBuffer">[]): Promise<Boundaries> {
  const { name } = given.find((file) => /\.shp$/i.test(file.name)) ?? given[0];
  if (given.reduce((total, { size }) => total + size, 0) > boundaryLimits.bytes)
    throw tooLarge(name, boundaryLimits.bytes / 1e6, { en: "MB", zh: "MB" });
  let layers: Boundaries["layers"];
  try {
    const read = given.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }));
    layers = await layersIn(await Promise.all(read));
  } catch (cause) {
    if (cause instanceof Refusal && cause.code.startsWith("boundaries-")) throw cause;
    const text = {
      en: `"${name}" is damaged, or is not GeoJSON, TopoJSON or a shapefile. Download it again, or export it from QGIS as GeoJSON.`,
      zh: `“${name}”已损坏，或不是 GeoJSON、TopoJSON 或 Shapefile。请重新下载，或用 QGIS 导出为 GeoJSON。`,
    };
    throw new Refusal("boundaries-unreadable", text, { cause });
  }
  if (layers.length === 0)
    throw new Refusal("boundaries-no-areas", {
      en: `"${name}" holds no areas. A map needs polygons, not points or lines, as GeoJSON, TopoJSON or a shapefile.`,
      zh: `“${name}”中没有面状区域。地图需要 GeoJSON、TopoJSON 或 Shapefile 格式的多边形，而不是点或线。`,
    });
  return { name, layers };
}
