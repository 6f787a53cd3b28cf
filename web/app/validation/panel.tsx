import { hasClasses } from "../../../wasm/kinds.ts";
import type { Panel } from "../features.ts";
import { lazy } from "../ui/lazy.tsx";

const panels: Panel[] = [
  {
    id: "validation",
    order: 10,
    title: { en: "Validation", zh: "模型验证" },
    applies: hasClasses,
    Component: lazy(() => import("./ValidationPanel.tsx")),
  },
  {
    id: "compare",
    order: 12,
    title: { en: "Compare models", zh: "模型间比较" },
    applies: hasClasses,
    Component: lazy(() => import("./ComparePanel.tsx")),
  },
  {
    id: "score",
    order: 30,
    title: { en: "New subjects", zh: "新个体归类" },
    // A nested result's series are derived, and are in no file.
    applies: (result, view) => hasClasses(result) && !view.nested,
    Component: lazy(() => import("./ScorePanel.tsx")),
  },
];

export default panels;
