// Events by class: survival or, where other events compete, cumulative incidence.
import { bisectRight, ticks } from "d3-array";
import type { Survival } from "../../../wasm/after/result.ts";
import type { Text } from "../../../wasm/text.ts";
import { atRisk, type EventCurve, survivalChart } from "../../charts/after/survival.ts";
import { formatNumber } from "../../numbers.ts";
import { isWeighted } from "../design/words.ts";
import { bracketed, capitalised } from "../labels.ts";
import type { FigureSpec } from "../presenter.ts";
import type { Cell, Column, ReportTable } from "../table.ts";
import { eitherOf, eventOf } from "./analyses.ts";
import { clockOf, rateColumn } from "./clock.ts";
import * as words from "./words.ts";

/** With times in the unit that is shown. */
export function eventCurves(after: words.Described, survival: Survival): EventCurve[] {
  const { scale } = clockOf(after, survival);
  return survival.classes.map(({ curve }, at) => {
    const incidence = survival.competing?.classes[at].curve;
    const { lower, upper } = incidence ?? curve;
    const time = curve.time.map((each) => each / scale);
    return {
      time,
      atRisk: curve.atRisk,
      censored: curve.censored,
      share: incidence?.incidence ?? curve.survival,
      lower,
      upper,
    };
  });
}

/** The curve's value at a time, or null once nobody is followed and it could still move. */
export function shareAt(curve: EventCurve, time: number, { competing }: Survival): Cell {
  const step = bisectRight(curve.time, time) - 1;
  const value = curve.share[step] ?? (competing ? 0 : 1);
  if (atRisk(curve, time) === 0 && value !== (competing ? 1 : 0)) return null;
  return value > 0 && value < 1 ? { value, aside: [curve.lower[step], curve.upper[step]] } : value;
}

/** Gray's test where events compete, and otherwise the log-rank test; or their counterparts under a design. */
export function curvesTestName({ design }: words.Described, { competing }: Survival): Text {
  if (!design) return competing ? { en: "Gray's test", zh: "Gray 检验" } : { en: "log-rank test", zh: "log-rank 检验" };
  return competing
    ? { en: "design-based Fine–Gray score test", zh: "Fine–Gray 得分检验（基于抽样设计）" }
    : { en: "design-based log-rank test", zh: "log-rank 检验（基于抽样设计）" };
}

export function curvesTest(after: words.Described, survival: Survival) {
  const [{ logRank, competing }, name] = [survival, curvesTestName(after, survival)];
  const test = competing ? competing.gray : logRank;
  return test && test.p !== null ? { ...test, name } : undefined;
}

function testText(after: words.Described, survival: Survival): Text[] {
  const test = curvesTest(after, survival);
  if (!test) return [];
  const [figure, p] = [formatNumber(test.statistic, { decimals: 2 }), words.pText(test.p)];
  const f = `F(${test.df}, ${test.residualDf}) = ${figure}`;
  if (after.design)
    return [{ en: `${capitalised(test.name.en)}: ${f}, ${p.en}.`, zh: `${test.name.zh}：${f}，${p.zh}。` }];
  return [
    {
      en: `${capitalised(test.name.en)}: χ² = ${figure}, ${test.df} df, ${p.en}.`,
      zh: `${test.name.zh}：χ² = ${figure}，自由度 ${test.df}，${p.zh}。`,
    },
  ];
}

export const competitorOf = ({ naming }: words.Described, { event, competing }: Survival): Text | undefined =>
  competing && eitherOf(naming, event, competing.values);

function eventsTable(after: words.Described, survival: Survival): ReportTable {
  const { competing } = survival;
  const clock = clockOf(after, survival);
  const [event, competitor] = [eventOf(after, survival), competitorOf(after, survival)];
  const shown = (time: number | null) => time && time / clock.scale;
  const medianCell = ({ n, median: { estimate, lower, upper } }: Survival["classes"][number]): Cell =>
    estimate === null
      ? n === 0
        ? null
        : { en: "not reached", zh: "未达到" }
      : { value: shown(estimate), aside: [shown(lower), shown(upper)] };
  const counts = survival.crude.classes;
  const [censoredColumns, competingColumn] = [
    [
      ...(after.design ? [] : [{ label: { en: "Expected events", zh: "期望事件数" }, format: { decimals: 1 } }]),
      {
        label: bracketed({ en: "Median survival, with 95% CI", zh: "中位生存时间及 95% CI" }, clock.shownUnit),
        format: { significant: 3 },
      },
    ],
    { label: { en: "Competing events", zh: "竞争事件数" }, format: "integer" as const },
  ];
  const unbounded = survival.classes.some(({ median }) => median.estimate !== null && median.upper === null);
  return {
    id: "after-survival",
    title: { en: "Events by class", zh: "各类别的事件发生情况" },
    columns: [
      words.classColumn,
      words.subjectsColumn,
      words.eventsColumn,
      ...(competing ? [competingColumn] : censoredColumns),
      { label: bracketed({ en: "Total follow-up", zh: "总随访时间" }, clock.shownUnit), format: { decimals: 1 } },
      ...(counts ? [rateColumn(clock, counts)] : []),
    ],
    rows: survival.classes.map((one, at) => ({
      cells: [
        words.classCell(after, at + 1),
        one.n,
        one.events,
        ...(competing ? [competing.classes[at].events] : [...(after.design ? [] : [one.expected]), medianCell(one)]),
        shown(one.personTime),
        ...(counts ? [counts[at].rate] : []),
      ],
    })),
    notes: [
      { en: `The event was ${event.en}.`, zh: `事件为${event.zh}。` },
      competitor ? { en: `The competing event was ${competitor.en}.`, zh: `竞争事件为${competitor.zh}。` } : [],
      testText(after, survival),
      words.countedNote(survival),
      unbounded && !competing ? { en: "A dash marks a limit that was not reached.", zh: "“–”表示该界限未达到。" } : [],
      survival.models ? [] : words.followUpReminder,
    ].flat(),
  };
}

function timesTable(after: words.Described, survival: Survival): ReportTable {
  const [curves, clock] = [eventCurves(after, survival), clockOf(after, survival)];
  const [title, label, note] = survival.competing
    ? [
        { en: "Cumulative incidence and numbers at risk", zh: "各时点的累积发生率与风险人数" },
        { en: "Incidence (95% CI)", zh: "累积发生率（95% CI）" },
        { en: "Aalen–Johansen estimates.", zh: "Aalen–Johansen 估计。" },
      ]
    : [
        { en: "Survival and numbers at risk", zh: "各时点的生存率与风险人数" },
        { en: "Survival (95% CI)", zh: "生存率（95% CI）" },
        { en: "Kaplan–Meier estimates.", zh: "Kaplan–Meier 估计。" },
      ];
  return {
    id: "after-survival-times",
    title,
    columns: [
      { label: clock.axis },
      ...after.names.flatMap((group): Column[] => [
        { group, label: { en: "At risk", zh: "风险人数" }, format: "integer" },
        { group, label, format: "percent" },
      ]),
    ],
    rows: ticks(0, clock.end, 8).map((time) => ({
      cells: [String(time), ...curves.flatMap((curve) => [atRisk(curve, time), shareAt(curve, time, survival)])],
    })),
    notes: [note, words.countedNote(survival)],
  };
}

export const survivalTables = (after: words.Described, survival: Survival): ReportTable[] =>
  [eventsTable, timesTable].map((table) => table(after, survival));

export function survivalFigure(after: words.Described, survival: Survival): FigureSpec {
  const [event, competitor] = [eventOf(after, survival), competitorOf(after, survival)];
  const beneath = isWeighted(after.design)
    ? {
        en: "The curves are weighted. Bands are 95% confidence intervals, and underneath are the unweighted numbers at risk, with each subject counted in their assigned class.",
        zh: "曲线已加权。阴影为 95% 置信区间，下方为各时点未加权的风险人数（按个体所归类别计数）。",
      }
    : {
        en: "Bands are 95% confidence intervals, and underneath are the numbers at risk, with each subject counted in their assigned class.",
        zh: "阴影为 95% 置信区间，下方为各时点的风险人数（按个体所归类别计数）。",
      };
  const [title, explanation, y] = competitor
    ? [
        { en: `Cumulative incidence of ${event.en} by class`, zh: `各类别${event.zh}的累积发生率` },
        {
          en: `Aalen–Johansen estimates, with ${competitor.en} as a competing event. ${beneath.en}`,
          zh: `以${competitor.zh}为竞争事件的 Aalen–Johansen 估计。${beneath.zh}`,
        },
        { en: "Cumulative incidence", zh: "累积发生率" },
      ]
    : [
        {
          en: `Kaplan–Meier curves for ${event.en} by class`,
          zh: `各类别的 Kaplan–Meier 生存曲线（事件：${event.zh}）`,
        },
        {
          en: `The share of each class still free of the event. Crosses mark censoring, where there are few enough to show. ${beneath.en}`,
          zh: `各类别尚未发生事件的比例。删失较少时以十字标出。${beneath.zh}`,
        },
        { en: "Free of the event", zh: "无事件生存率" },
      ];
  return {
    id: "after-survival-curves",
    title,
    explanation,
    draw: (options) =>
      survivalChart(
        {
          curves: eventCurves(after, survival),
          rising: competitor !== undefined,
          x: clockOf(after, survival).axis[options.language],
          y: y[options.language],
          note: testText(after, survival)[0]?.[options.language],
        },
        options,
      ),
  };
}
