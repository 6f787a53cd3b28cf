// Long loops on the page's thread are cut into slices, so that it keeps answering.

const sliceSize = 100_000;
const longestRunMs = 30;

let runningSince = 0;

function nextTask(): Promise<void> {
  // Timers crawl in a hidden tab; messages do not.
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Calls `work` on successive ranges that cover 0 up to `count`. `weight` is the cost of one item, in array reads. */
export async function inSlices(count: number, work: (from: number, to: number) => void, weight = 1): Promise<void> {
  const size = Math.ceil(sliceSize / weight);
  for (let from = 0; from < count; from += size) {
    work(from, Math.min(count, from + size));
    if (!("document" in globalThis) || performance.now() - runningSince < longestRunMs) continue;
    await nextTask();
    runningSince = performance.now();
  }
}
