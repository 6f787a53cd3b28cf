// The tables of a joint model: risks by class, hazard ratios, and the fit to the observed curves.
import type { GrowthFit } from "../../../wasm/growth/result.ts";
import type { HazardRatio } from "../../../wasm/joint/result.ts";
import { type Text, verbatim } from "../../../wasm/text.ts";
import { classColumn, notEstimable, pColumn, subjectsColumn, versus, withNumber } from "../after/words.ts";
import { spacedText } from "../labels.ts";
import { classCell } from "../names.ts";
import type { Column, ReportTable, RichCell, Row } from "../table.ts";
import {
  averagedNote,
  classEvents,
  estimatorOf,
  type JointEvent,
  keptWithoutEvent,
  lastFollowed,
  reportedPlace,
  riskCell,
  roundPlaces,
  startNote,
  timeFigure,
} from "./event.ts";

export function ratioCell({ estimate, lower, upper }: HazardRatio): RichCell {
  if (estimate === null || lower === null || upper === null) return { value: notEstimable };
  const format = estimate < 0.1 || upper >= 1000 ? { significant: 2 } : { decimals: upper - lower < 0.1 ? 3 : 2 };
  return { value: estimate, aside: [lower, upper], format };
}

const present = (...notes: (Text | false)[]) => notes.filter((note) => note !== false);

const forEachCause = ({ competing, titles }: JointEvent, columns: Column[]): Column[] =>
  competing ? titles.flatMap((group) => columns.map((column) => ({ ...column, group }))) : columns;

export function risksTable(event: JointEvent, fit: GrowthFit, names: Text[]): ReportTable {
  const classes = classEvents(fit);
  const place = reportedPlace(event, classes);
  const when = event.at(event.times[place]);
  const ofCauses = forEachCause(event, [
    { label: { en: "Events", zh: "事件数" }, format: { decimals: fit.k > 1 ? 1 : 0 } },
    { label: { en: "Risk (95% CI)", zh: "累积风险（95% CI）" }, format: "percent" },
  ]);
  const kept = keptWithoutEvent(fit);
  const name = event.competing ? { en: "each event", zh: "各事件" } : event.causes[0];
  const median = {
    label: event.titled({ en: "Median time of the event", zh: "中位事件时间" }),
    format: { significant: 3 },
  };
  return {
    id: "event-risks",
    title: spacedText({ en: `Risk of ${name.en} by ${when.en}`, zh: `至${when.zh}时${name.zh}的累积风险` }),
    columns: [classColumn, subjectsColumn, ...ofCauses, ...(event.competing ? [] : [median])],
    rows: classes.map(({ events, incidence, median }, c) => ({
      cells: [
        classCell(names, c),
        fit.classes[c].size,
        ...incidence.flatMap((band, cause) => [events[cause], riskCell(band, place)]),
        ...(event.competing ? [] : [median ?? { en: "not reached", zh: "未达到" }]),
      ],
    })),
    notes: present(
      {
        en: `Risks are the model's cumulative incidences.${fit.k > 1 ? " Events are those of the whole follow-up, each shared among the classes by its subject's probabilities." : ""}`,
        zh: `风险为模型估计的累积发生率。${fit.k > 1 ? "事件数为整个随访期的事件按个体的后验概率分配到各类别的结果。" : ""}`,
      },
      fit.k > 1 && {
        en: "Subjects are counted in their likeliest class, so their numbers can differ from the estimated shares.",
        zh: "例数按个体最可能的类别计数，因此可能与估计占比不一致。",
      },
      startNote(event),
      averagedNote(event),
      kept !== false && {
        en: `A subject's class rests on their event as well as their visits. By the visits alone, ${kept} would be in the same class.`,
        zh: `个体的类别同时依据其随访测量值和事件。若仅依据测量值，${kept} 的个体仍归入同一类别。`,
      },
    ),
  };
}

const classNotes = {
  specific: {
    en: "Each class's hazard has a shape of its own, so no one ratio compares the classes.",
    zh: "各类别的风险函数形状不同，因此不能用单一的风险比来比较各类别。",
  },
  proportional: {
    en: "The event helped to form the classes, so their ratios describe them, and do not validate them.",
    zh: "事件信息参与了类别的划分，因此类别间的风险比是对类别的描述，不能作为对类别的独立验证。",
  },
};

/** Nothing if the classes' hazards have shapes of their own and there are no covariates. */
export function hazardRatiosTable(event: JointEvent, fit: GrowthFit, names: Text[]): ReportTable | undefined {
  const causes = fit.event?.causes ?? [];
  const rowOf = (label: Row["cells"][number], ratios: HazardRatio[]): Row => ({
    cells: [label, ...ratios.flatMap((ratio) => [ratioCell(ratio), ratio.p])],
  });
  const rows = [
    ...names.flatMap((name, c) => {
      const ratios = causes.flatMap(({ classes }) => classes?.[c] ?? []);
      const label = { value: versus(withNumber(name, c + 1), withNumber(names[0], 1)), class: c + 1 };
      return ratios.length > 0 ? rowOf(label, ratios) : [];
    }),
    ...event.covariates.map((title, at) =>
      rowOf(
        title,
        causes.map(({ covariates }) => covariates[at]),
      ),
    ),
  ];
  if (rows.length === 0) return undefined;
  const ratio: Column = { label: { en: "HR (95% CI)", zh: "HR（95% CI）" }, format: { decimals: 2 } };
  return {
    id: "event-hazard-ratios",
    title: event.competing
      ? { en: "Cause-specific hazard ratios", zh: "原因别风险比" }
      : { en: `Hazard ratios of ${event.causes[0].en}`, zh: `${event.causes[0].zh}的风险比` },
    columns: [{ label: { en: "Term", zh: "变量" } }, ...forEachCause(event, [ratio, pColumn])],
    rows,
    notes: present(
      { en: "HR, hazard ratio, from Weibull hazards.", zh: "HR：风险比，基于 Weibull 风险函数。" },
      event.covariates.length > 0 && {
        en: `A covariate's ratio is for one unit${fit.k > 1 ? ", and holds within every class" : ""}.`,
        zh: `协变量的风险比对应其增加一个单位${fit.k > 1 ? "，在各类别内相同" : ""}。`,
      },
      fit.k > 1 && classNotes[event.spec.hazard],
    ),
  };
}

/** Nothing for a model without random effects. */
export function independenceTable({ titles }: JointEvent, fit: GrowthFit): ReportTable | undefined {
  const rows = (fit.event?.causes ?? []).flatMap(({ independence: test }, cause) =>
    test ? { cells: [titles[cause], test.statistic, test.df, test.p] } : [],
  );
  if (rows.length === 0) return undefined;
  return {
    id: "event-independence",
    title: { en: "Test of conditional independence", zh: "条件独立性检验" },
    columns: [
      { label: { en: "Event", zh: "事件" } },
      { label: verbatim("χ²"), format: { decimals: 2 } },
      { label: { en: "df", zh: "自由度" }, format: "integer" },
      pColumn,
    ],
    rows,
    notes: [
      {
        en: "A score test. A small p means that, within a class, subjects' own trajectories still go with their risk.",
        zh: "得分检验。P 值较小，说明在同一类别内，个体自身的轨迹仍与其风险有关。",
      },
    ],
  };
}

export function risksOverTimeTable(event: JointEvent, fit: GrowthFit, names: Text[]): ReportTable {
  const places = roundPlaces(event, 5);
  const estimator = estimatorOf(event);
  return {
    id: "event-times",
    title: { en: "Estimated and observed risks over time", zh: "各时点的模型估计风险与观测风险" },
    columns: [
      { label: event.axis },
      { label: { en: "At risk", zh: "风险人数" }, format: "integer" },
      ...forEachCause(event, [
        { label: { en: "Model (95% CI)", zh: "模型（95% CI）" }, format: "percent" },
        { label: { en: "Observed", zh: "观测" }, format: "percent" },
      ]),
    ],
    rows: classEvents(fit).flatMap((own, c): Row[] => [
      ...(fit.k > 1 ? [{ kind: "heading" as const, cells: [classCell(names, c)] }] : []),
      ...places
        .filter((place) => place <= lastFollowed(own))
        .map((place) => ({
          kind: "indented" as const,
          cells: [
            timeFigure(event.times[place]),
            own.observed.atRisk[place],
            ...own.incidence.flatMap((band, cause) => [riskCell(band, place), own.observed.incidence[cause][place]]),
          ],
        })),
    ]),
    notes: present(
      {
        en: `Observed risks are ${estimator} estimates${fit.k > 1 ? ". They and the numbers at risk are weighted by each subject's probability of the class" : ""}.`,
        zh: `观测风险为 ${estimator} 估计${fit.k > 1 ? "，它和风险人数均按个体属于该类别的后验概率加权" : ""}。`,
      },
      startNote(event),
    ),
  };
}
