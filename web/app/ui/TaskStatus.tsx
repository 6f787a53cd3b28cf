import { t } from "../preferences.ts";
import type { Task } from "../task.ts";
import { ErrorNotice } from "./Notice.tsx";

/** A task's progress with a cancel button, or its failure. */
export function TaskStatus({ task }: { task: Task }) {
  const progress = task.progress.value;
  if (!progress) return <ErrorNotice error={task.error.value} />;
  const activity = t(progress.activity);
  return (
    <div class="progress">
      <span role="status">{activity}</span>
      <progress aria-label={activity} value={progress.fraction} />
      <button type="button" onClick={() => task.cancel()}>
        {t({ en: "Cancel", zh: "取消" })}
      </button>
    </div>
  );
}
