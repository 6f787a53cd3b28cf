// Any subject against a centre: the warping path, or the shift.
import { useMemo, useState } from "preact/hooks";
import type { ClusterFit, ClusterResult } from "../../../wasm/cluster/result.ts";
import type { Panel } from "../../../wasm/core-types.ts";
import { finishedFit } from "../../../wasm/result.ts";
import type { Text } from "../../../wasm/text.ts";
import { formatNumber } from "../../numbers.ts";
import { alignmentFigure, type Meeting, meetingOf } from "../../report/cluster/alignment.ts";
import { rankedMembers } from "../../report/cluster/shown.ts";
import { chosenK, classNamesOf } from "../../report/registry.ts";
import type { View } from "../features.ts";
import { t } from "../preferences.ts";
import { Figure } from "../ui/Figure.tsx";
import { Select, TextField } from "../ui/fields.tsx";
import { useLoaded } from "../ui/hooks.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

function shiftText({ alignment: { seriesPoints, centrePoints } }: Meeting): Text {
  const shift = seriesPoints[0] - centrePoints[0];
  if (shift === 0) return { en: " The best match needs no shift.", zh: "无需平移即为最佳匹配。" };
  const points = Math.abs(shift);
  return {
    en: ` The subject is ${points} ${points === 1 ? "point" : "points"} ${shift > 0 ? "later" : "earlier"} than the centre.`,
    zh: `该个体比类中心${shift > 0 ? "晚" : "早"} ${points} 个点。`,
  };
}

function Aligner({ view, fit, panel }: { view: View; fit: ClusterFit; panel: Panel }) {
  const result = view.result as ClusterResult;
  const order = useMemo(() => rankedMembers(fit).flat(), [fit]);
  const [subject, setSubject] = useState(order[0]);
  const [other, setOther] = useState<number>();
  const [unknown, setUnknown] = useState(false);
  const own = fit.assignment[subject] - 1;
  const c = other ?? own;
  const { value, error } = useLoaded(async () => {
    const meeting = await meetingOf(result, fit, panel, subject, c);
    return { meeting, figure: alignmentFigure(result, fit, subject, c, meeting) };
  }, [fit, subject, c]);
  // The last figure stays until the next is ready, so that the page does not jump.
  const last = useMemo(() => ({ value }), []);
  last.value = value ?? last.value;

  function choose(found: number): void {
    setUnknown(found < 0);
    if (found < 0) return;
    setSubject(found);
    setOther(undefined);
  }
  const step = (by: number) => choose(order[(order.indexOf(subject) + by + order.length) % order.length]);
  const names = classNamesOf(view, fit.k);
  const ownName = (name: Text) => ({ en: `Own: ${name.en}`, zh: `所属：${name.zh}` });
  const hint = unknown
    ? { en: "No analysed subject has this id.", zh: "纳入分析的个体中没有此编号。" }
    : {
        en: "Next goes from the most typical of each class to the least.",
        zh: "“下一个”按各类别中从最典型到最不典型的顺序切换。",
      };
  const steps = (
    <div class="row">
      <button type="button" onClick={() => step(-1)}>
        {t({ en: "Previous", zh: "上一个" })}
      </button>
      <button type="button" onClick={() => step(1)}>
        {t({ en: "Next", zh: "下一个" })}
      </button>
    </div>
  );
  return (
    <div class="stack">
      <div class="fields">
        <TextField
          label={{ en: "Subject's id", zh: "个体编号" }}
          hint={hint}
          value={result.ids[subject]}
          onChange={(id) => choose(result.ids.indexOf(id.trim()))}
        />
        <Select
          label={{ en: "Centre", zh: "类中心" }}
          value={c}
          options={names.map((name, at) => [at, at === own ? ownName(name) : name])}
          onChange={setOther}
        />
      </div>
      <ErrorNotice error={error} />
      {last.value && (
        <Figure figure={last.value.figure} showing={view} actions={steps}>
          <p role="status">
            {t({ en: "Distance: ", zh: "距离：" })}
            {formatNumber(last.value.meeting.alignment.distance)}
            {t({ en: ".", zh: "。" })}
            {result.recipe.model.method === "kshape" && t(shiftText(last.value.meeting))}
          </p>
        </Figure>
      )}
    </div>
  );
}

export default function AlignmentPanel({ view }: { view: View }) {
  const fit = finishedFit(view.result as ClusterResult, chosenK(view));
  if (!view.study || !fit)
    return <p class="muted">{t({ en: "This fit has no classes to show.", zh: "该拟合没有可显示的类别。" })}</p>;
  return <Aligner key={`${fit.k} ${fit.inertia}`} view={view} fit={fit} panel={view.study.panel} />;
}
