// Reads one file, off the page's thread.
import { Refusal } from "../../../wasm/errors.ts";
import type { Table } from "../../../wasm/study/table.ts";
import type { Text } from "../../../wasm/text.ts";
import { type ReadOptions, readTable } from "../../table/read.ts";

export interface Request extends Omit<ReadOptions, "onProgress"> {
  bytes: Uint8Array | Blob;
}

export type Reply =
  { fraction: number } | { table: Table } | { refusal: { code: string; text: Text } } | { fault: string };

const reply = (message: Reply, transfer: ArrayBufferLike[] = []) => postMessage(message, { transfer });

addEventListener("message", async ({ data: { bytes, ...options } }: MessageEvent<Request>) => {
  let told = 0;
  function onProgress(fraction: number): void {
    if (fraction < told + 0.02) return;
    told = fraction;
    reply({ fraction });
  }
  try {
    const table = await readTable(bytes, { ...options, onProgress });
    const arrays = [table.fileRows, ...table.columns.flatMap(({ codes, bounds, numbers }) => [codes, bounds, numbers])];
    reply(
      { table },
      arrays.map(({ buffer }) => buffer),
    );
  } catch (error) {
    reply(error instanceof Refusal ? { refusal: { code: error.code, text: error.text } } : { fault: String(error) });
  }
});
