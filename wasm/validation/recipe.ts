import * as v from "valibot";

export const validateSchema = v.strictObject({});
export type ValidateSpec = v.InferOutput<typeof validateSchema>;
