// Work kept in the browser's own database, in the project format.
// A change is stored under a new key before the old one is removed, so two tabs never overwrite each other's work.
import { clear, createStore, del, entries, set } from "idb-keyval";
import type { Parts } from "../../project/project.ts";
import { projectOfParts } from "../../project/read.ts";
import { packValue } from "../../project/values.ts";
import { partsOf } from "../../project/write.ts";
import type { Source, Work } from "../state.ts";
import { projectOf, workOf } from "./convert.ts";
import { kept } from "./unsaved.ts";

interface Stored {
  name: string;
  parts: Parts;
}

const store = createStore("trajlab", "projects");
const keys = new Map<Source, number[]>();
let lastStored: Source | undefined;

// The page never changes a result in place, so each is packed once.
const packed = new WeakMap<object, ReturnType<typeof packValue>>();
function packOnce(value: unknown) {
  if (typeof value !== "object" || value === null) return packValue(value);
  const known = packed.get(value) ?? packValue(value);
  packed.set(value, known);
  return known;
}

async function remove(source: Source): Promise<void> {
  const key = keys.get(source);
  keys.delete(source);
  if (key) await del(key, store);
}

/** Makes the store hold these works. The first is stored last, and so opens first. */
export async function storeWorks(works: Work[]): Promise<void> {
  for (const work of works.toReversed()) {
    const { source } = work;
    if (kept.peek().get(source) === work && (work !== works[0] || source === lastStored)) continue;
    const key = [Date.now(), Math.random()];
    await set(key, { name: source.name, parts: partsOf(projectOf(work), packOnce) } satisfies Stored, store);
    await remove(source);
    keys.set(source, key);
    lastStored = source;
  }
  for (const source of keys.keys()) if (!works.some((work) => work.source === source)) await remove(source);
  kept.value = new Map(works.map((work) => [work.source, work]));
}

/** The newest first. One that cannot be read stays in the store, and is named among the faults. */
export async function storedWorks(): Promise<{ found: Work[]; faults: unknown[] }> {
  const found: Work[] = [];
  const faults: unknown[] = [];
  for (const [key, { name, parts }] of await entries<number[], Stored>(store)) {
    try {
      found.unshift(workOf(await projectOfParts(name, parts)));
      lastStored = found[0].source;
      keys.set(lastStored, key);
    } catch (error) {
      faults.push(error);
    }
  }
  kept.value = new Map(found.map((work) => [work.source, work]));
  return { found, faults };
}

export async function clearStore(): Promise<void> {
  keys.clear();
  kept.value = new Map();
  await clear(store);
}
