import { t } from "../preferences.ts";
import { updateWork, type Work } from "../state.ts";

/** After a fit that was refused or cancelled, the earlier ones are still there. */
export function NoResult({ work }: { work: Work }) {
  const last = work.history.at(-1)?.id;
  return (
    <div class="card empty">
      <p class="muted">
        {last
          ? t({
              en: "This fit has given no result. Your earlier fits are kept.",
              zh: "本次拟合没有结果，此前的拟合均已保留。",
            })
          : t({ en: "There is no result to show yet.", zh: "尚无可显示的结果。" })}
      </p>
      <div class="row">
        <a class="button primary" href="#/model">
          {t({ en: "Choose a model", zh: "选择模型" })}
        </a>
        {last && (
          <button type="button" onClick={() => updateWork({ selected: last })}>
            {t({ en: `Show model ${last} again`, zh: `重新显示模型 ${last}` })}
          </button>
        )}
      </div>
    </div>
  );
}
