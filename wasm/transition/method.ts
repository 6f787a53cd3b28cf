import * as v from "valibot";
import type { Method } from "../method.ts";
import { classEntries } from "../recipe/common.ts";
import type { ClassFit, ResultOf } from "../result.ts";

const schema = v.strictObject({ ...classEntries, model: v.strictObject({ method: v.literal("lta") }) });

export type TransitionRecipe = v.InferInput<typeof schema>;
export type TransitionResult = ResultOf<v.InferOutput<typeof schema>, ClassFit>;

export const transition: Method<v.InferOutput<typeof schema>, TransitionResult> = {
  schemas: {},
  needs: () => ({}),
  fit: () => Promise.reject(new Error("not built yet")),
};
