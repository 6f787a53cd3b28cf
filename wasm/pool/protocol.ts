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
