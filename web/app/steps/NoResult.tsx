import { t } from "../preferences.ts";

export const NoResult = () => (
  <div class="card empty">
    <p class="muted">{t({ en: "There is no result to show yet.", zh: "尚无可显示的结果。" })}</p>
    <a class="button primary" href="#/model">
      {t({ en: "Choose a model", zh: "选择模型" })}
    </a>
  </div>
);
