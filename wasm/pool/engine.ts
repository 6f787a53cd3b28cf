// The compiled core, and the one instance of it outside the workers, which plans and decides but never sees the data.
import type { Args, CoreFunction, Output } from "../core-types.ts";
import { EngineFault } from "../errors.ts";
import { errorOf } from "./failure.ts";
import { failed, type Instance, unpackNumbers } from "./protocol.ts";

// WebAssembly memory never shrinks, so an instance that has grown past this is replaced.
export const keptHeapBytes = 256 * 2 ** 20;

export interface Engine {
  module: WebAssembly.Module;
  workerScript: string;
}

let loading: Promise<Engine> | undefined;
let own: Instance;

async function load(): Promise<Engine> {
  const [{ workerScript, wasmBase64, instantiate }, { fromBase64 }] = await Promise.all([
    import("../generated/engine.js"),
    import("@exodus/bytes/base64.js"),
  ]);
  const module = await WebAssembly.compile(fromBase64(wasmBase64)).catch((cause) => {
    const text = {
      en: "This browser cannot run Trajlab, which needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.",
      zh: "此浏览器无法运行 Trajlab：需要支持 SIMD 的 WebAssembly。请使用较新版本的 Chrome、Edge、Firefox 或 Safari。",
    };
    throw new EngineFault("unsupported", text, { cause });
  });
  own = await instantiate(module);
  return { module, workerScript };
}

/** Compiles the core once. A failed download is tried again at the next call. */
export function loadEngine(): Promise<Engine> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Runs `work` on this thread's instance, once the engine is loaded. A spent instance is not used for another analysis. */
export function inCore<Value>(work: (core: Instance["core"]) => unknown): Value {
  let value: unknown;
  try {
    value = work(own.core);
  } catch (error) {
    loading = undefined;
    throw errorOf({ message: String(error) });
  }
  if (own.heapBytes() > keptHeapBytes) loading = undefined;
  if (failed(value)) throw errorOf(value.failure);
  return unpackNumbers(value) as Value;
}

/** Calls a function of the core at once, on this thread. Only for those that take microseconds. */
export const decide = <Name extends CoreFunction>(name: Name, args: Args<Name>): Output<Name> =>
  inCore((core) => core[name](...args));
