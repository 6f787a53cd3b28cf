import { criteriaChart } from "../../charts/criteria.ts";
import { inks } from "../../charts/palette.ts";
import type { Stage } from "../lesson.ts";
import { coursesPane, ownVariance, sharesLegend, stagedChart } from "../panes.ts";
import type { ModelsAnswer, ModelsValues } from "./run.ts";

// Of a normal distribution, 80% lies within this many SDs of the mean.
const reach = 1.2816;

export function modelChart({ panel, times, chosen }: ModelsAnswer, { model }: ModelsValues, stage: Stage) {
  const fit = chosen[model];
  const curves = fit.classes.map((each) => {
    const mean = each.curve.mean as number[];
    const edge = (side: number) => times.map((time, at) => mean[at] + side * Math.sqrt(ownVariance(each, time)));
    return { time: times, mean, ...(model !== "lcgm" && { lower: edge(-reach), upper: edge(reach) }) };
  });
  const pane = coursesPane({ panel, assignment: fit.assignment, curves, domain: [0, 100] }, stage);
  const label = { en: "80% of members' own lines", zh: "80% 成员的个体轨迹" }[stage.language];
  const band = { label, colour: inks[stage.theme].muted, shape: "box" as const, opacity: 0.3 };
  const legend = [...sharesLegend(fit, stage), ...(model === "lcgm" ? [] : [band])];
  return stagedChart(pane, legend, stage);
}

export function bicChart({ fits, chosen }: ModelsAnswer, { model }: ModelsValues, stage: Stage) {
  const ks = fits.lcgm.map(({ k }) => k);
  const measure = (family: "lcgm" | "gmm", name: string) => ({
    name,
    values: ks.map((k) => fits[family][k - 1]?.bic ?? null),
    best: (model === "lcgm") === (family === "lcgm") ? chosen[model].k : undefined,
  });
  const label = { en: "BIC (lower is better)", zh: "BIC（越小越好）" }[stage.language];
  const measures = [measure("gmm", "LGM, GMM"), measure("lcgm", "LCGM")];
  return criteriaChart({ ks, panes: [{ label, measures }], height: stage.height }, stage);
}
