// A worker: one instance of the core, and the C++ objects that live in it. No handle leaves this file.
import createCore, { type ClassHandle } from "../generated/core.js";
import { type Failure, type Job, packNumbers, type Reply, type Request } from "./protocol.ts";

type Callables = Record<string, (...args: unknown[]) => unknown>;
type Core = Callables & Record<string, Callables>;

const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
  self) as unknown as MessagePort;
const objects = new Map<number, ClassHandle & Callables>();
let memory: WebAssembly.Memory;
let ready: Promise<Core>;

async function instantiate(module: WebAssembly.Module): Promise<Core> {
  let instantiateWasm: unknown;
  const failed = new Promise<never>((_, reject) => {
    instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) =>
      WebAssembly.instantiate(module, imports)
        .then((instance) => {
          memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory) ?? memory;
          done(instance);
        })
        .catch(reject);
  });
  return (await Promise.race([failed, createCore({ instantiateWasm })])) as unknown as Core;
}

const failed = (value: unknown): value is { failure: Failure } =>
  typeof value === "object" && value !== null && "failure" in value;

function perform(core: Core, { name, args, object }: Job): unknown {
  if (!object) return core[name](...args);
  if (object.open) {
    const opened = core[object.open.className].open(...object.open.args);
    if (failed(opened)) return opened;
    objects.get(object.id)?.delete();
    objects.set(object.id, opened as ClassHandle & Callables);
  }
  return (objects.get(object.id) as Callables)[name](...args);
}

async function answer(job: Job): Promise<Reply> {
  try {
    const value = perform(await ready, job);
    return failed(value) ? value : { value: packNumbers(value), heapBytes: memory.buffer.byteLength };
  } catch (error) {
    return { failure: { message: String(error), crashed: true } };
  }
}

port.onmessage = async ({ data }: MessageEvent<Request>) => {
  if ("module" in data) ready = instantiate(data.module);
  else if ("job" in data) port.postMessage(await answer(data.job));
  else {
    objects.get(data.release)?.delete();
    objects.delete(data.release);
  }
};
