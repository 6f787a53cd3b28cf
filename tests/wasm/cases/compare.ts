// Compares a result with what a case expects, and lists the differences.
import { recomputeInertia } from "./inertia.ts";

// Allowed error of each field, as [absolute, relative]. Mplus prints three decimals.
const tolerances = {
  parameters: [0, 0],
  logLik: [0.01, 0],
  aic: [0.03, 0],
  bic: [0.03, 0],
  abic: [0.03, 0],
  entropy: [0.002, 0],
  statistic: [0.03, 0],
  mean: [0.05, 0.02],
  sd: [0.05, 0.02],
  p: [0.004, 0],
  share: [0.002, 0],
  transitions: [0.003, 0],
  growth: [0.002, 0.005],
  growthSe: [0.0006, 0.02],
  residualVariance: [0.002, 0.01],
  randomCovariance: [0.002, 0.02],
  rmse: [0, 0.01],
  correlation: [1e-5, 0],
  size: [1, 0.005],
  rate: [0, 0.005],
  midpoint: [0.1, 0],
};

function differences(actual, expected, path, field) {
  if (typeof expected === "object") {
    if (typeof actual !== "object" || actual === null) return [`${path} is missing`];
    if (Array.isArray(expected) && actual.length !== expected.length)
      return [`${path} has ${actual.length} entries, expected ${expected.length}`];
    return Object.entries(expected).flatMap(([key, value]) =>
      differences(actual[key], value, `${path}.${key}`, Array.isArray(expected) ? field : key),
    );
  }
  const [absolute, relative] = tolerances[field];
  const close = Math.abs(actual - expected) <= absolute + relative * Math.abs(expected);
  return typeof actual === "number" && close ? [] : [`${path} is ${actual}, expected ${expected}`];
}

function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
}

// Unrounded references allow a stricter check, which the absolute tolerances would miss for tiny slopes.
function growthDifferences(actual, { growth, growthSe }, path) {
  const agrees = (se, i) =>
    Math.abs(actual.growth?.[i] - growth[i]) <= 0.05 * se && Math.abs(actual.growthSe?.[i] / se - 1) <= 0.02;
  return !growthSe || growthSe.every(agrees) ? [] : [`${path}: growth is off by 0.05 SE, or growthSe by 2%`];
}

// Class numbers are arbitrary, so the numbering with the fewest differences counts.
function classDifferences(fit, { classes, transitions }, path, rounded) {
  if (fit.classes?.length !== classes.length) return [`${path} lacks ${classes.length} classes`];
  const candidates = permutations([...classes.keys()]).map((order) => {
    const renumbered = {
      classes: order.map((i) => fit.classes[i]),
      transitions: fit.transitions?.map((matrix) => order.map((i) => order.map((j) => matrix[i][j]))),
    };
    return [
      ...differences(renumbered, transitions ? { classes, transitions } : { classes }, path),
      ...(rounded ? [] : classes.flatMap((expected, i) => growthDifferences(renumbered.classes[i], expected, path))),
    ];
  });
  return candidates.reduce((best, next) => (next.length < best.length ? next : best));
}

function samePartition(actual, expected) {
  const pairs = new Set(expected.map((label, i) => `${label} ${actual[i]}`));
  return pairs.size === new Set(expected).size && pairs.size === new Set(actual).size;
}

// The reference inertia is an upper bound, and the reported one must follow from the centres.
function inertiaDifferences(result, fit, bound, recipe, dataPath, path) {
  const faults = [];
  const slack = recipe.model.method === "kmeans" ? 1e-6 : 0.01;
  const inertia = recomputeInertia(result, fit, recipe, dataPath);
  const sizes = fit.classes.map((_, i) => fit.assignment.filter((label) => label === i + 1).length);
  if (!(Math.abs(fit.inertia - inertia) <= 1e-4 * inertia))
    faults.push(`${path}.inertia is ${fit.inertia}, but its centres give ${inertia}`);
  if (!(inertia <= bound * (1 + slack))) faults.push(`${path}.inertia is ${inertia}, above ${bound}`);
  if (sizes.length !== fit.k || sizes.includes(0)) faults.push(`${path} has class sizes ${sizes}`);
  if (recipe.model.balanced && Math.max(...sizes) - Math.min(...sizes) > 1)
    faults.push(`${path} is not balanced: ${sizes}`);
  return faults;
}

export function compareResult(result, { expect, recipe, source }, dataPath) {
  const rounded = source.startsWith("Mplus");
  return expect.flatMap(({ k, classes, transitions, series, inertia, assignment, ...numbers }) => {
    const path = `k=${k}`;
    const fit = result.fits.find((candidate) => candidate.k === k);
    if (!fit) return [`${path} is missing`];
    const faults = differences(fit, numbers, path);
    if (fit.converged !== true) faults.push(`${path} did not converge`);
    if (classes) faults.push(...classDifferences(fit, { classes, transitions }, path, rounded));
    if (inertia) faults.push(...inertiaDifferences(result, fit, inertia, recipe, dataPath, path));
    if (assignment && !samePartition(fit.assignment, assignment)) faults.push(`${path}.assignment differs`);
    for (const { id, ...expected } of series ?? []) {
      const actual = fit.series?.find((candidate) => candidate.id === id);
      faults.push(...differences(actual, expected, `${path}.series.${id}`));
    }
    return faults;
  });
}
