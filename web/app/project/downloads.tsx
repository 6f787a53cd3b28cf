import type { Downloads } from "../features.ts";
import { Card } from "../ui/Card.tsx";
import { ProjectControls } from "./Controls.tsx";

const Project = () => (
  <Card title={{ en: "Project", zh: "项目" }}>
    <ProjectControls />
  </Card>
);

export default { order: 15, Component: Project } satisfies Downloads;
