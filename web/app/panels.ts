import { inOrder, type Panel } from "./features.ts";

export const panels = inOrder(import.meta.glob<Panel[]>("./*/panel.tsx", { eager: true, import: "default" }));
