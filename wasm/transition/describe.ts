// The core's summary of a fit, arranged as the result has it.
import type { Found } from "../likelihood/driver.ts";
import { commonFit } from "../likelihood/fit.ts";
import { type Notice, warningsOf } from "../text.ts";
import type { Interval, Profile, Summary, TransitionFit, TransitionSpec } from "./result.ts";

function profileOf(estimates: Interval[], { indicators }: TransitionSpec): Profile[] {
  const rest = [...estimates];
  return indicators.map(({ categories }, at) =>
    categories > 0
      ? { probabilities: rest.splice(0, categories) }
      : { mean: estimates[at], variance: estimates[indicators.length + at] },
  );
}

const collapsed: Notice = {
  code: "variance-collapsed",
  en: "An indicator's variance fell to zero in a state, because many answers are exactly alike. It is held at a floor, so this fit's log-likelihood and criteria cannot be compared with others. Share the variances between states, or treat the indicators as categorical.",
  zh: "某状态中有指标的方差降至零，因为许多取值完全相同。该方差被限制在下限，因此本模型的对数似然和信息准则不能与其他模型比较。请改用各状态相同的方差，或把指标视为分类变量。",
};

export function describeFit(found: Found, summary: Summary, spec: TransitionSpec): TransitionFit {
  const { waves, shares, transitions, profiles, stayers } = summary;
  const states = summary.classification.classes;
  const peakShares = states.map((_, c) => Math.max(...shares.map((wave) => wave[c].estimate)));
  const atPeak = states.map((state, c) => ({ ...state, share: peakShares[c] }));
  const fit = commonFit(found, { ...summary, classification: { ...summary.classification, classes: atPeak } });
  const notices = fit.notices.map((notice) => (notice.code === collapsed.code ? collapsed : notice));
  return {
    ...fit,
    ...warningsOf(notices),
    classes: fit.classes.map(({ posterior, ...quality }, c) => ({
      ...quality,
      share: states[c].share,
      peakShare: peakShares[c],
      size: waves[0].sizes[c],
      profile: profileOf(profiles[c], spec),
      posterior,
    })),
    transitions: transitions.map((matrix) => matrix.map((row) => row.map(({ estimate }) => estimate))),
    transitionEstimates: transitions,
    stayers: { all: stayers[fit.k], byState: stayers.slice(0, fit.k) },
    waves: waves.map((wave, at) => ({ time: spec.waves[at], shares: shares[at], ...wave })),
  };
}
