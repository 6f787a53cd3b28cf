// The parts of a recipe that likelihood methods share.
import * as v from "valibot";
import { classEntries } from "../recipe/common.ts";
import { wholeNumber } from "../recipe/numbers.ts";

export const choosableCriteria = ["bic", "abic", "aic"] as const;
export type Criterion = (typeof choosableCriteria)[number];

export const likelihoodEntries = {
  ...classEntries,
  criterion: v.optional(v.picklist(choosableCriteria), "bic"),
  tests: v.optional(v.array(v.picklist(["vlmr", "blrt"])), []),
  /** The most replicates that the bootstrap test draws. */
  replicates: v.optional(wholeNumber(19, 10_000), 100),
  /** False draws every replicate, even when the verdict is settled. */
  stopEarly: v.optional(v.boolean(), true),
};
