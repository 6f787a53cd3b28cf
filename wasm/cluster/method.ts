import * as v from "valibot";
import type { Method } from "../method.ts";
import { classEntries } from "../recipe/common.ts";
import type { ClassFit, ResultOf } from "../result.ts";

const schema = v.strictObject({ ...classEntries, model: v.strictObject({ method: v.literal("kmeans") }) });

export type ClusterRecipe = v.InferInput<typeof schema>;
export type ClusterResult = ResultOf<v.InferOutput<typeof schema>, ClassFit>;

export const cluster: Method<v.InferOutput<typeof schema>, ClusterResult> = {
  schemas: {},
  needs: () => ({}),
  fit: () => Promise.reject(new Error("not built yet")),
};
