import * as v from "valibot";

export const dataSchema = v.strictObject({
  id: v.optional(v.string()),
  time: v.optional(v.string()),
  outcome: v.optional(v.union([v.string(), v.array(v.string())])),
  wide: v.optional(v.record(v.string(), v.number())),
});

export type DataSpec = v.InferOutput<typeof dataSchema>;
