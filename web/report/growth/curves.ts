// A growth fit's curves, as the charts take them.
import { bisectCenter, bisectLeft, bisectRight, quickselect } from "d3-array";
import { families } from "../../../wasm/growth/families.ts";
import type { Course, GrowthFit, GrowthResult } from "../../../wasm/growth/result.ts";
import { specOf } from "../../../wasm/growth/spec.ts";
import { transforms } from "../../../wasm/growth/transforms.ts";
import type { Figure } from "../../../wasm/result.ts";
import type { Study } from "../../../wasm/study/study.ts";
import type { Curve, ValueScale } from "../../charts/curves.ts";
import { extentOf } from "../../charts/lines.ts";
import type { LevelShares } from "../../charts/shares.ts";
import { isScore, levelNames } from "./words.ts";

// A mean of next to nobody is noise.
const leastWeight = 1;

/** Whether those who were seen at some time are so unlike their class that their fitted values leave its band. */
const departs = (times: number[], { curve: { lower, upper }, observed }: Course): boolean =>
  (observed.fitted ?? []).some((fitted, place) => {
    const at = bisectCenter(times, observed.time[place]);
    const [low, high] = [lower[at] ?? Number.NaN, upper[at] ?? Number.NaN];
    const margin = (high - low) / 4;
    return (
      fitted !== null && observed.weight[place] >= leastFollowed && (fitted < low - margin || fitted > high + margin)
    );
  });

/** The curves of a fit, by outcome and class. */
const curvesOf = ({ times, coding }: GrowthResult, { classes }: GrowthFit): Curve[][] =>
  coding.outcomes.map((_, outcome) =>
    classes
      .map((each) => each.outcomes?.[outcome] ?? each)
      .map(({ curve, observed }, _, courses) => {
        const kept = (_: Figure, at: number) => observed.weight[at] >= leastWeight;
        return {
          time: times,
          ...curve,
          observed: {
            time: observed.time.filter(kept),
            mean: observed.mean.filter(kept),
            ...(courses.some((course) => departs(times, course)) && { fitted: observed.fitted?.filter(kept) }),
          },
        };
      }),
  );

/** A curve is drawn while this many of its members are followed or, in a smaller class, a tenth of them. */
export const leastFollowed = 10;

/** For each class, from when enough of its members have entered until too few are left. */
function followedSpans({ assignment, classes }: GrowthFit, { panel: { first, time } }: Study) {
  const members = classes.map((): { entries: number[]; exits: number[] } => ({ entries: [], exits: [] }));
  assignment.forEach((number, subject) => {
    members[number - 1].entries.push(time[first[subject]]);
    members[number - 1].exits.push(-time[first[subject + 1] - 1]);
  });
  return members.map(({ entries, exits }) => {
    const place = Math.min(leastFollowed, Math.ceil(entries.length / 10)) - 1;
    return { from: quickselect(entries, place)[place], to: -quickselect(exits, place)[place] };
  });
}

const knownSpans = new WeakMap<number[], ReturnType<typeof followedSpans>>();

/** A polynomial runs wild where its class was hardly seen, so each curve ends there. */
export function seenCurves(result: GrowthResult, fit: GrowthFit, study?: Study): Curve[][] {
  const curves = curvesOf(result, fit);
  if (!study) return curves;
  const spans = knownSpans.get(fit.assignment) ?? followedSpans(fit, study);
  knownSpans.set(fit.assignment, spans);
  const { times } = result;
  const cut = (curve: Curve, at: number): Curve => {
    const { from, to } = spans[at];
    if (!(from < to)) return curve;
    const within = (values?: readonly Figure[]) =>
      values?.slice(Math.max(0, bisectRight(times, from) - 1), bisectLeft(times, to) + 1);
    const time = within(times) as number[];
    const { observed = { time: [], mean: [] } } = curve;
    const isDrawn = (_: Figure, place: number) =>
      observed.time[place] >= time[0] && observed.time[place] <= time[time.length - 1];
    return {
      time,
      observed: {
        time: observed.time.filter(isDrawn),
        mean: observed.mean.filter(isDrawn),
        fitted: observed.fitted?.filter(isDrawn),
      },
      mean: within(curve.mean) ?? [],
      lower: within(curve.lower),
      upper: within(curve.upper),
    };
  };
  return curves.map((classes) => classes.map(cut));
}

/** Values that span less than this ratio read well enough on a plain axis. */
const leastLogSpan = 20;

export function valueScales(result: GrowthResult, study?: Study): ValueScale[] {
  const { recipe, coding, levels } = result;
  return specOf(recipe.model, coding).outcomes.map(({ family, transform }, outcome) => {
    const score = isScore(result, outcome);
    const values = score ? undefined : levels?.[outcome];
    const [least, most] = study ? extentOf(study.panel.outcomes[outcome]) : [1, 1];
    return {
      withoutLines: !score && families[family].categories !== undefined,
      logarithmic: transforms[transform].positive && most >= leastLogSpan * least,
      ...(values && { levels: { values, names: levelNames(result, outcome) } }),
    };
  });
}

/** For each ordinal outcome, over the times of the `curves` that are drawn. */
export const levelSharesOf = (result: GrowthResult, fit: GrowthFit, curves: Curve[][]): LevelShares[] =>
  result.coding.outcomes.flatMap(({ name }, outcome) => {
    if (!result.levels?.[outcome] || isScore(result, outcome)) return [];
    const classes = fit.classes.map((each, c) => {
      const { time } = curves[outcome][c];
      const from = result.times.indexOf(time[0]);
      const { levelShares = [] } = each.outcomes?.[outcome] ?? each;
      return { time, shares: levelShares.map((shares) => shares.slice(from, from + time.length)) };
    });
    return { time: result.coding.time, name, levels: levelNames(result, outcome), classes };
  });
