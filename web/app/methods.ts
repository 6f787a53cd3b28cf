import { inOrder, type MethodFeature } from "./features.ts";

export const methodFeatures = inOrder(
  import.meta.glob<MethodFeature[]>("./*/method.tsx", { eager: true, import: "default" }),
);

export const featureOf = (method: string): MethodFeature =>
  methodFeatures.find((feature) => feature.method === method) ?? methodFeatures[0];
