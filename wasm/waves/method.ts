import * as v from "valibot";
import type { Method } from "../method.ts";
import { classEntries } from "../recipe/common.ts";
import type { ClassFit, ResultOf } from "../result.ts";

const schema = v.strictObject({ ...classEntries, model: v.strictObject({ method: v.literal("waves") }) });

export type WavesRecipe = v.InferInput<typeof schema>;
export type WavesResult = ResultOf<v.InferOutput<typeof schema>, ClassFit>;

export const waves: Method<v.InferOutput<typeof schema>, WavesResult> = {
  schemas: {},
  needs: () => ({}),
  fit: () => Promise.reject(new Error("not built yet")),
};
