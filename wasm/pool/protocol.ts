// The messages between the pool and a worker. Each worker has at most one job at a time.

export interface Job {
  /** A function of the core or, with `object`, a method. */
  name: string;
  args: unknown[];
  /** `open` comes along the first time that this worker meets the object. */
  object?: { id: number; open?: { className: string; args: unknown[] } };
}

export type Request = { module: WebAssembly.Module } | { job: Job } | { release: number };

/** `crashed` means that the instance can no longer be trusted. */
export type Failure = { refusal: string; values: number[] } | { message: string; crashed?: boolean };

export type Reply = { value: unknown; heapBytes: number } | { failure: Failure };

export const failed = (value: unknown): value is { failure: Failure } =>
  typeof value === "object" && value !== null && "failure" in value;

export type Callables = Record<string, (...args: unknown[]) => unknown>;

export interface Instance {
  core: Callables & Record<string, Callables>;
  heapBytes(): number;
}

/** Makes plain arrays, in place, of the long lists that the core has packed. */
export function unpackNumbers(value: unknown): unknown {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value) && typeof value[0] === "number") return value;
  if ("packedNumbers" in value) {
    const packed = value.packedNumbers as Float64Array | Int32Array;
    const numbers = new Array<number>(packed.length);
    for (let i = 0; i < packed.length; i++) numbers[i] = packed[i];
    return numbers;
  }
  const container = value as Record<string, unknown>;
  for (const key of Object.keys(container)) container[key] = unpackNumbers(container[key]);
  return value;
}
