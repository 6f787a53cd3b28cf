import { isCluster } from "../../../wasm/kinds.ts";
import type { Panel } from "../features.ts";
import { lazy } from "../ui/lazy.tsx";

export default [
  {
    id: "alignment",
    order: 5,
    title: { en: "Subject and centre", zh: "个体与类中心" },
    applies: (result) => isCluster(result) && result.frame.features.length === 0,
    Component: lazy(() => import("./AlignmentPanel.tsx")),
  },
] satisfies Panel[];
