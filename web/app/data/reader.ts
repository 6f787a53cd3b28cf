// A worker for each reading: ending it cancels the reading, and frees all that it used.
import { Refusal, TrajlabError } from "../../../wasm/errors.ts";
import type { Table } from "../../../wasm/study/table.ts";
import type { TaskOptions } from "../task.ts";
import type { Reply, Request } from "./reader.worker.ts";
import ReaderWorker from "./reader.worker.ts?worker&inline";

export async function readInWorker(request: Request, { signal, onProgress }: Partial<TaskOptions>): Promise<Table> {
  signal?.throwIfAborted();
  const { name } = request;
  const activity = { en: `Reading ${name}`, zh: `正在读取 ${name}` };
  const fault = (detail = "out of memory") =>
    new TrajlabError("reading-failed", {
      en: `${name} could not be read (${detail}). Close other programs and try again, or save a smaller copy as CSV.`,
      zh: `无法读取 ${name}（${detail}）。请关闭其他程序后重试，或另存一份较小的 CSV 文件。`,
    });
  const worker = new ReaderWorker();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = ({ message }) => reject(fault(message));
      worker.onmessageerror = () => reject(fault());
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("fraction" in data) onProgress?.({ activity, fraction: data.fraction });
        else if ("table" in data) resolve(data.table);
        else reject("fault" in data ? fault(data.fault) : new Refusal(data.refusal.code, data.refusal.text));
      };
      worker.postMessage(request);
    });
  } finally {
    worker.terminate();
  }
}
