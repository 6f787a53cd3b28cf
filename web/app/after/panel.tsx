import { hasClasses } from "../../../wasm/kinds.ts";
import type { Panel } from "../features.ts";
import { lazy } from "../ui/lazy.tsx";

const panels: Panel[] = [
  {
    id: "after",
    order: 20,
    title: { en: "After the classes", zh: "类别比较与结局" },
    applies: hasClasses,
    Component: lazy(() => import("./AfterPanel.tsx")),
  },
];

export default panels;
