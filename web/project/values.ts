// A value as JSON, with its bytes and long lists of fractions beside it in binary: as text they are slow and large.
import * as v from "valibot";

const leastBinaryLength = 256;

const packedSchema = v.object({
  value: v.unknown(),
  arrays: v.array(
    v.object({
      path: v.array(v.union([v.string(), v.number()])),
      type: v.picklist(["bytes", "float64"]),
      length: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
    }),
  ),
});
type Packed = v.InferOutput<typeof packedSchema>;

const holdsFractions = (list: unknown[]): list is number[] =>
  list.length >= leastBinaryLength && list.every(Number.isFinite) && !list.every(Number.isInteger);

export function packValue(whole: unknown): { json: Blob; binary: Blob } {
  const arrays: Packed["arrays"] = [];
  const buffers: BlobPart[] = [];
  const path: (string | number)[] = [];

  function setAside(array: Uint8Array | Float64Array): null {
    arrays.push({ path: [...path], type: array instanceof Uint8Array ? "bytes" : "float64", length: array.length });
    buffers.push(new Blob([array as BufferSource]));
    return null;
  }

  function visit(value: unknown, key: string | number): unknown {
    if (typeof value !== "object" || value === null) return value;
    path.push(key);
    const lean = leanOf(value);
    path.pop();
    return lean;
  }

  function leanOf(value: object): unknown {
    if (value instanceof Uint8Array) return setAside(value);
    if (Array.isArray(value)) return holdsFractions(value) ? setAside(new Float64Array(value)) : value.map(visit);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, key)]));
  }

  const value = visit(whole, "value");
  return { json: new Blob([JSON.stringify({ value, arrays })]), binary: new Blob(buffers) };
}

function numbersOf(buffer: ArrayBuffer): number[] {
  const numbers = new Float64Array(buffer);
  const list = new Array<number>(numbers.length);
  for (let at = 0; at < list.length; at++) list[at] = numbers[at];
  return list;
}

function own(holder: unknown, key: string | number): unknown {
  if (!Object.hasOwn(holder as object, key)) throw new Error(`An array's path leads nowhere at "${key}"`);
  return Reflect.get(holder as object, key);
}

export async function unpackValue(json: Blob, binary = new Blob()): Promise<unknown> {
  const packed = v.parse(packedSchema, JSON.parse(await json.text()));
  const buffer = await binary.arrayBuffer();
  let offset = 0;
  for (const { path, type, length } of packed.arrays) {
    const piece = buffer.slice(offset, offset + length * (type === "bytes" ? 1 : 8));
    offset += length * (type === "bytes" ? 1 : 8);
    if (path.reduce(own, packed) !== null) throw new Error("An array's place is taken");
    const holder = path.slice(0, -1).reduce(own, packed) as object;
    Reflect.set(holder, path[path.length - 1], type === "bytes" ? new Uint8Array(piece) : numbersOf(piece));
  }
  if (offset !== buffer.byteLength) throw new Error("The arrays do not fill their file");
  return packed.value;
}
