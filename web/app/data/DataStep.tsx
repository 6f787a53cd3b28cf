import type { Work } from "../state.ts";
import { Card } from "../ui/Card.tsx";

export default function DataStep({ work }: { work: Work }) {
  return <Card title={work.source.name} />;
}
