// Survival by class, and hazard ratios.
import { bisectRight } from "d3-array";
import type { CoxModel, Survival, TermRatio } from "../../../wasm/after/result.ts";
import type { Figure } from "../../../wasm/result.ts";
import { inEach, type Text } from "../../../wasm/text.ts";
import { forestChart } from "../../charts/after/forest.ts";
import { atRisk, roundTimes, survivalChart } from "../../charts/after/survival.ts";
import { formatNumber } from "../../numbers.ts";
import { formatCell } from "../format.ts";
import type { FigureSpec } from "../presenter.ts";
import type { Cell, Column, ReportTable } from "../table.ts";
import * as words from "./words.ts";

const crude = { en: "Crude", zh: "未调整" };
const adjusted = { en: "Adjusted", zh: "调整后" };
const classColumn = { label: { en: "Class", zh: "类别" } };

function logRankText({ logRank: { statistic, df, p } }: Survival): Text {
  if (p === null) return { en: "The log-rank test has nothing to compare.", zh: "无法进行 log-rank 检验。" };
  const figure = formatNumber(statistic, { decimals: 2 });
  return {
    en: `Log-rank test: χ² = ${figure}, ${df} df, ${words.pText(p, "en")}.`,
    zh: `log-rank 检验：χ² = ${figure}，自由度 ${df}，${words.pText(p, "zh")}。`,
  };
}

function medianCell({ n, median: { estimate, lower, upper } }: Survival["classes"][number]): Cell {
  if (estimate === null) return n === 0 ? null : { en: "not reached", zh: "未达到" };
  const [middle, from, to] = [estimate, lower, upper].map((time: Figure) =>
    time === null ? undefined : formatNumber(time, { significant: 3 }),
  );
  return {
    en: `${middle} (${from ?? "–"} to ${to ?? "not reached"})`,
    zh: `${middle} (${from ?? "–"}～${to ?? "未达到"})`,
  };
}

function eventsTable(after: words.Described, survival: Survival): ReportTable {
  const event = [survival.event, survival.eventValues.join(" / ")].filter(Boolean).join(" = ");
  return {
    id: "after-survival",
    title: { en: "Events by class", zh: "各类别的事件发生情况" },
    columns: [
      classColumn,
      { label: { en: "Subjects", zh: "例数" }, format: "integer" },
      { label: { en: "Events", zh: "事件数" }, format: "integer" },
      { label: { en: "Expected events", zh: "期望事件数" }, format: { decimals: 1 } },
      { label: { en: "Total follow-up", zh: "总随访时间" }, format: { decimals: 1 } },
      { label: { en: "Median survival (95% CI)", zh: "中位生存时间（95% CI）" }, format: { significant: 3 } },
    ],
    rows: survival.classes.map((one, at) => ({
      cells: [words.classCell(after, at + 1), one.n, one.events, one.expected, one.personTime, medianCell(one)],
    })),
    notes: [
      logRankText(survival),
      {
        en: `Time: ${survival.time}. Event: ${event}.`,
        zh: `时间：${survival.time}。事件：${event}。`,
      },
      words.countedNote(survival),
      words.followUpReminder,
    ],
  };
}

function timesTable({ names }: words.Described, survival: Survival): ReportTable {
  const cellsAt = (time: number) =>
    survival.classes.flatMap(({ curve }): Cell[] => {
      const [count, step] = [atRisk(curve, time), bisectRight(curve.time, time) - 1];
      const value = curve.survival[step] ?? 1;
      if (count === 0 && value > 0) return [count, null];
      return [count, value > 0 && value < 1 ? { value, aside: [curve.lower[step], curve.upper[step]] } : value];
    });
  return {
    id: "after-survival-times",
    title: { en: "Survival and numbers at risk", zh: "各时点的生存率与风险人数" },
    columns: [
      { label: survival.time },
      ...names.flatMap((group): Column[] => [
        { group, label: { en: "At risk", zh: "风险人数" }, format: "integer" },
        { group, label: { en: "Survival (95% CI)", zh: "生存率（95% CI）" }, format: "percent" },
      ]),
    ],
    rows: roundTimes(survival, 8).map((time) => ({ cells: [String(time), ...cellsAt(time)] })),
    notes: [{ en: "Kaplan–Meier estimates.", zh: "Kaplan–Meier 估计。" }, words.countedNote(survival)],
  };
}

const labelOf = ({ names, reference }: words.Described, ratio: TermRatio): Text =>
  ratio.class ? words.versus(names[ratio.class - 1], names[reference - 1]) : words.termLabel(ratio);

function modelNote(name: Text, model: CoxModel): Text {
  const p = model.proportionality.classes?.p;
  const counted = words.countedNote(model);
  const [en, zh] =
    p === undefined
      ? ["", ""]
      : [
          ` Test of proportional hazards between classes: ${words.pText(p, "en")}.`,
          `类别间比例风险假定检验：${words.pText(p, "zh")}。`,
        ];
  return {
    en: `${name.en}: ${model.events} events in ${counted.en}${en}`,
    zh: `${name.zh}模型：事件 ${model.events} 例，${counted.zh}${zh}`,
  };
}

function hazardRatiosTable(after: words.Described, survival: Survival): ReportTable {
  const models: [Text, CoxModel][] = [[crude, survival.crude]];
  if (survival.adjusted) models.push([adjusted, survival.adjusted]);
  return {
    id: "after-hazard-ratios",
    title: { en: "Hazard ratios", zh: "Cox 回归的风险比" },
    columns: [
      { label: { en: "Term", zh: "变量" } },
      ...models.flatMap(([group]): Column[] => [
        { group, label: { en: "Hazard ratio (95% CI)", zh: "HR（95% CI）" }, format: { decimals: 2 } },
        { group, label: words.pLabel, format: "p" },
      ]),
    ],
    rows: survival.hazardRatios.map((term, at) => ({
      cells: [
        term.class ? words.classCell(after, term.class, labelOf(after, term)) : labelOf(after, term),
        ...models.flatMap(([, { hazardRatios }]) =>
          at < hazardRatios.length ? [words.ratioCell(hazardRatios[at], term.per), hazardRatios[at].p] : ["", ""],
        ),
      ],
    })),
    notes: [
      {
        en: "Cox regression on the assigned classes, with Efron's rule for ties; not corrected for misclassification.",
        zh: "基于所分配类别的 Cox 回归，相同事件时间按 Efron 法处理；未校正分类误差。",
      },
      ...models.map(([name, model]) => modelNote(name, model)),
      ...survival.notices,
    ],
  };
}

export const survivalTables = (after: words.Described, survival: Survival): ReportTable[] =>
  [eventsTable, hazardRatiosTable, timesTable].map((table) => table(after, survival));

export function survivalFigures(after: words.Described, survival: Survival): FigureSpec[] {
  const curves: FigureSpec = {
    id: "after-kaplan-meier",
    title: { en: "Kaplan–Meier curves by class", zh: "各类别的 Kaplan–Meier 生存曲线" },
    explanation: {
      en: "The share of each class still free of the event, with its 95% band. Crosses mark censoring, where there are few enough to show. Underneath are the numbers still followed.",
      zh: "各类别尚未发生事件的比例及其 95% 置信带。删失较少时以十字标出。下方为各时点仍在随访的人数。",
    },
    draw: (options) => survivalChart(survival, logRankText(survival)[options.language], options),
  };
  const forest: FigureSpec = {
    id: "after-hazard-ratios-forest",
    title: { en: "Hazard ratios by class", zh: "风险比森林图" },
    explanation: {
      en: "Right of the dashed line, the event comes at a higher rate than in the reference. Bars are 95% intervals.",
      zh: "位于虚线右侧，表示事件发生风险高于参照。横线为 95% 置信区间。",
    },
    draw(options) {
      const { language } = options;
      const reference = after.names[after.reference - 1];
      const heading = inEach((one) => ({ en: "Against ", zh: "参照：" })[one] + reference[one]);
      const rows = survival.hazardRatios.map((ratio, at) => ({
        label: (ratio.class ? after.names[ratio.class - 1] : words.termLabel(ratio))[language],
        class: ratio.class,
        text: formatCell(words.ratioCell(ratio, ratio.per), undefined, language),
        main: words.barOf(ratio, ratio.per),
        second: survival.adjusted && ratio.class ? words.barOf(survival.crude.hazardRatios[at], 1) : undefined,
      }));
      const [classes, terms] = [rows.filter((row) => row.class), rows.filter((row) => !row.class)];
      const adjusting = { heading: true, label: { en: "Adjusting terms", zh: "调整变量" }[language] };
      return forestChart(
        {
          rows: [
            { heading: true, label: heading[language] },
            ...classes,
            ...(terms.length > 0 ? [adjusting] : []),
            ...terms,
          ],
          axis: { en: "Hazard ratio", zh: "风险比（HR）" }[language],
          names: survival.adjusted && [adjusted[language], crude[language]],
        },
        options,
      );
    },
  };
  return [curves, forest];
}
