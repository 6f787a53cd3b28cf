import { expect, test } from "vitest";
import { decide } from "../../wasm/pool/engine.ts";
import { withPool } from "../../wasm/pool/pool.ts";
import { unpackNumbers } from "../../wasm/pool/protocol.ts";

const panel = {
  first: Int32Array.of(0, 2, 3),
  time: Float64Array.of(1, 5, 1),
  outcomes: [Float64Array.of(10, 20, 30)],
  covariates: [],
  predictors: [],
};

test("calls a function and a shared object's method", async () => {
  await withPool({}, async (pool) => {
    expect([...(await pool.call("distinctTimes", [panel]))]).toEqual([1, 5]);
    const held = pool.share("HeldPanel", [panel]);
    const selections = await Promise.all([0, 1, 0].map((subject) => held.call("select", [Int32Array.of(subject)])));
    expect(selections.map(({ outcomes }) => [...outcomes[0]])).toEqual([[10, 20], [30], [10, 20]]);
  });
});

test("runs waiting jobs by priority", async () => {
  const order = [];
  await withPool({ workers: 1 }, (pool) =>
    Promise.all(
      [5, 3, 1, 2].map((priority) =>
        pool.call("distinctTimes", [panel], { priority }).then(() => order.push(priority)),
      ),
    ),
  );
  expect(order).toEqual([5, 1, 2, 3]);
});

test("a job that crashes its worker fails alone", async () => {
  await withPool({ workers: 1 }, async (pool) => {
    const held = pool.share("HeldPanel", [panel]);
    const [crashed, next] = await Promise.allSettled([
      held.call("select", [Int32Array.of(2 ** 29)]),
      held.call("select", [Int32Array.of(1)]),
    ]);
    expect(crashed.reason.code).toBe("crashed");
    expect([...next.value.time]).toEqual([1]);
  });
});

test("an abort rejects running and waiting jobs", async () => {
  const controller = new AbortController();
  let outcomes = [];
  const running = withPool({ workers: 1, signal: controller.signal }, async (pool) => {
    const jobs = [1, 2, 3].map(() => pool.call("distinctTimes", [panel]));
    controller.abort();
    outcomes = await Promise.allSettled(jobs);
  });
  await expect(running).rejects.toMatchObject({ name: "AbortError" });
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected"]);
});

test("long lists of numbers cross whole, from a worker and on this thread", async () => {
  const times = Array.from({ length: 20_000 }, (_, i) => i / 3);
  const long = { ...panel, first: Int32Array.of(0, times.length), time: Float64Array.from(times), outcomes: [] };
  const expected = { times, subjects: times.map(() => 1), continued: times.slice(1).map(() => 1) };
  await withPool({}, async (pool) => {
    expect(await pool.call("waveSchedule", [long])).toEqual(expected);
    expect(decide("waveSchedule", [long])).toEqual(expected);
  });
});

test("unpacking reaches a nested list, and leaves other values unchanged", () => {
  const holding = (long) => ({ fits: [{ long, gaps: [null, 1], bulk: Int32Array.of(1) }] });
  expect(unpackNumbers(holding({ packedNumbers: Float64Array.of(0.5, 2) }))).toEqual(holding([0.5, 2]));
});
