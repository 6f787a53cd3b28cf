// Files as a ZIP archive, written in slices so that the page keeps answering.

import { sum } from "d3-array";
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { inSlices } from "../../wasm/study/pace.ts";

export interface ZipOptions {
  signal?: AbortSignal;
  /** Called with the part done so far, from 0 to 1. */
  onProgress?(fraction: number): void;
}

const incompressible = /\.(?:bin|png|docx|xlsx)$/i;

export async function zipOf(files: Map<string, Blob>, { signal, onProgress }: ZipOptions = {}): Promise<Blob> {
  const chunks: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as BufferSource);
  });
  const total = sum(files.values(), ({ size }) => size);
  let done = 0;
  for (const [name, blob] of files) {
    // Level 1 is three times as fast as the usual 6, for a file that is a tenth larger.
    const entry = incompressible.test(name) ? new ZipPassThrough(name) : new ZipDeflate(name, { level: 1 });
    // The library says that sizes follow the data in the local header only. This says so in the directory too.
    zip.add(Object.assign(entry, { flag: 4 as 0 }));
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const push = (from: number, to: number) => {
      signal?.throwIfAborted();
      entry.push(bytes.subarray(from, to));
      onProgress?.((done + to) / total);
    };
    await inSlices(bytes.length, push, 0.1);
    entry.push(new Uint8Array(), true);
    done += bytes.length;
  }
  zip.end();
  return new Blob(chunks, { type: "application/zip" });
}
