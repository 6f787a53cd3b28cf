// A worker: one instance of the core, and the C++ objects that live in it. No handle leaves this file.
import type { ClassHandle } from "../generated/core.js";
import { instantiate } from "./instance.ts";
import { type Callables, failed, type Instance, type Job, type Reply, type Request } from "./protocol.ts";

const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
  self) as unknown as MessagePort;
const objects = new Map<number, ClassHandle & Callables>();
let ready: Promise<Instance>;

function perform({ core }: Instance, { name, args, object }: Job): unknown {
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
    const instance = await ready;
    const value = perform(instance, job);
    return failed(value) ? value : { value, heapBytes: instance.heapBytes() };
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
