// The public API. It runs in Node and in a browser bundle.

export type { AfterRecipe } from "../wasm/after/recipe.ts";
export type * from "../wasm/after/result.ts";
export { type AfterOptions, analyzeAfter } from "../wasm/after/run.ts";
export * from "../wasm/analyze.ts";
export * from "../wasm/errors.ts";
export type { Progress } from "../wasm/method.ts";
export * from "../wasm/methods.ts";
export { warmUp } from "../wasm/pool/thread.ts";
export type * from "../wasm/recipe/data.ts";
export type * from "../wasm/result.ts";
export { buildStudy } from "../wasm/study/build.ts";
export { type Cell, tableOf } from "../wasm/study/columns.ts";
export { dataLimits } from "../wasm/study/limits.ts";
export * from "../wasm/study/question.ts";
export type * from "../wasm/study/study.ts";
export { type Column, cellText, type Source, type Table } from "../wasm/study/table.ts";
export type * from "../wasm/text.ts";
export { type ClusterWavesOptions, clusterWaves } from "../wasm/waves/cluster.ts";
export { deriveFromWaves } from "../wasm/waves/derive.ts";
export { csvWithClasses, rowsWithClasses } from "./table/classified.ts";
export * from "./table/family.ts";
export { guessData } from "./table/guess.ts";
export * from "./table/read.ts";
