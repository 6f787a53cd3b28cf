import { mean, range, rank, rollups } from "d3-array";
import type { GrowthResult } from "../../../wasm/growth/result.ts";
import { isGrowth } from "../../../wasm/kinds.ts";
import type { Text } from "../../../wasm/text.ts";
import type { Curve } from "../../charts/curves.ts";
import { flowChart } from "../../charts/flow.ts";
import { chart } from "../../charts/frame.ts";
import { scoreAt, typicalOutcome } from "../cohort.ts";
import type { Stage } from "../lesson.ts";
import { coursesPane, linesLegend, scoreLabel, sharesLegend, stagedChart } from "../panes.ts";
import { letterOf, type SimulatorAnswer, trueClasses } from "./run.ts";
import type { SimulatorValues } from "./settings.ts";

function scaleOf({ family }: SimulatorValues): { outcome: Text; domain: [number, number]; strength?: number } {
  if (family === "bernoulli") return { outcome: { en: "Probability", zh: "概率" }, domain: [0, 1], strength: 0 };
  if (family === "poisson" || family === "zip")
    return { outcome: { en: "Count", zh: "计数" }, domain: [0, 10], strength: 0.35 };
  return { outcome: scoreLabel, domain: [0, 100] };
}

/** A growth model's own curves; for other methods, the mean of each class's members at each wave. */
function foundCurves({ data: { columns }, found }: SimulatorAnswer): Curve[] {
  if (!found) return [];
  const { result, fit, assignment } = found;
  if (isGrowth(result)) {
    const { classes } = fit as GrowthResult["fits"][number];
    return classes.map(({ curve }) => ({ time: result.times, ...curve }));
  }
  return fit.classes.map((_, at) => {
    const rows = range(columns.id.length).filter((row) => assignment[columns.id[row] - 1] === at + 1);
    const meanOf = (own: number[]) => mean(own, (row) => columns.outcome[row]) as number;
    const means = rollups(rows, meanOf, (row) => columns.time[row]);
    return { time: means.map(([time]) => time), mean: means.map(([, value]) => value) };
  });
}

export function foundChart(answer: SimulatorAnswer, values: SimulatorValues, stage: Stage) {
  const { data, found } = answer;
  const courses = { panel: data.panel, assignment: found?.assignment, curves: foundCurves(answer) };
  const pane = coursesPane({ ...courses, ...scaleOf(values) }, stage);
  const classes = stage.classes.map((style, at) => ({ ...style, name: String(at + 1) }));
  return stagedChart(pane, sharesLegend(found?.fit ?? { classes: [] }, { ...stage, classes }), stage);
}

/** Found classes are numbered by level, so true ones are placed and coloured by level too. */
function truthOf(values: SimulatorValues, stage: Stage) {
  const classes = trueClasses(values);
  const places = rank(classes.map(({ first, middle, last }, at) => first + 4 * middle + last + at * 1e-9));
  const styles = classes.map((_, at) => ({ ...stage.classes[places[at]], name: letterOf(at) }));
  return { classes, styles, order: range(classes.length).sort((a, b) => places[a] - places[b]) };
}

export function truthChart({ data }: SimulatorAnswer, values: SimulatorValues, stage: Stage) {
  const { classes, styles } = truthOf(values, stage);
  const progress = range(41).map((at) => at / 40);
  const curves = classes.map((each) => ({
    time: progress.map((at) => at * (values.waves - 1)),
    mean: progress.map((at) => typicalOutcome[values.family](scoreAt(each, at))),
  }));
  const courses = { panel: data.panel, assignment: data.truth.class, curves, ...scaleOf(values) };
  const pane = coursesPane(courses, { ...stage, classes: styles });
  const legend = linesLegend(
    styles,
    classes.map(({ weight }) => weight),
  );
  return stagedChart(pane, legend, stage);
}

export function agreementChart({ found }: SimulatorAnswer, values: SimulatorValues, stage: Stage) {
  if (!found?.agreement.units) return chart({ panes: [] }, stage);
  const { styles, order } = truthOf(values, stage);
  const columns = [
    { label: { en: "Found", zh: "拟合" }[stage.language], groups: stage.classes.slice(0, found.fit.k) },
    { label: { en: "True", zh: "真实" }[stage.language], groups: order.map((at) => styles[at]) },
  ];
  const counts = range(found.fit.k).map((own) => order.map((at) => found.agreement.table[at][own]));
  return flowChart({ columns, steps: [counts], colourBy: "target", height: stage.height }, stage);
}
