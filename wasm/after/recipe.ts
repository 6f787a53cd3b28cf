import * as v from "valibot";

export const afterSchema = v.strictObject({});
export type AfterSpec = v.InferOutput<typeof afterSchema>;
