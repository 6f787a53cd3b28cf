// Small boundary files, made in memory.
import { strToU8, zipSync } from "fflate";

/** Clockwise, as a shapefile and d3 want an outer ring. */
export const square = (x, y, side = 1) => [
  [x, y],
  [x, y + side],
  [x + side, y + side],
  [x + side, y],
  [x, y],
];

export const feature = (properties, ...coordinates) => ({
  type: "Feature",
  properties,
  geometry: { type: "Polygon", coordinates },
});

export const collection = (features, more = {}) => ({ type: "FeatureCollection", features, ...more });

export const jsonFile = (json) => new File([JSON.stringify(json)], "areas.geojson");

function shp(rings) {
  const recordBytes = 8 + 48 + 16 * 5;
  const file = Buffer.alloc(100 + recordBytes * rings.length);
  file.writeInt32BE(9994, 0);
  file.writeInt32BE(file.length / 2, 24);
  file.writeInt32LE(1000, 28);
  file.writeInt32LE(5, 32);
  for (const [at, ring] of rings.entries()) {
    const record = file.subarray(100 + recordBytes * at);
    record.writeInt32BE(at + 1, 0);
    record.writeInt32BE((recordBytes - 8) / 2, 4);
    record.writeInt32LE(5, 8);
    record.writeInt32LE(1, 44);
    record.writeInt32LE(5, 48);
    for (const [place, value] of ring.flat().entries()) record.writeDoubleLE(value, 56 + 8 * place);
  }
  return file;
}

function dbf(names) {
  const file = Buffer.alloc(65 + 21 * names.length).fill(" ", 65);
  file[0] = 3;
  file.writeUInt32LE(names.length, 4);
  file.writeUInt16LE(65, 8);
  file.writeUInt16LE(21, 10);
  file.write("NAME", 32);
  file.write("C", 43);
  file[48] = 20;
  file[64] = 13;
  for (const [at, name] of names.entries()) Buffer.from(name).copy(file, 66 + 21 * at);
  return file;
}

/** Each name is text or bytes, and each ring has five points. */
export function shapefileParts(names, rings, prj) {
  return { "data/areas.SHP": shp(rings), "data/areas.dbf": dbf(names), ...(prj && { "data/areas.prj": strToU8(prj) }) };
}

export const zipFile = (parts) => new File([zipSync(parts)], "areas.zip");
