import { Question } from "../../../wasm/study/question.ts";
import { t } from "../preferences.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { changeData } from "./settings.ts";

/** An error; or, if a setting would cure it, the cause with a button for each answer. */
export function ErrorWithAnswers({ error, onAnswered }: { error: unknown; onAnswered?(): void }) {
  if (!(error instanceof Question)) return <ErrorNotice error={error} />;
  return (
    <Notice tone="error">
      <p>{t(error.finding)}</p>
      <div class="row">
        {error.answers.map(({ label, data }) => (
          <button
            key={label.en}
            type="button"
            onClick={() => {
              changeData(data);
              onAnswered?.();
            }}
          >
            {t(label)}
          </button>
        ))}
      </div>
    </Notice>
  );
}
