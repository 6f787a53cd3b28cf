// One small simulated file that every method can fit, and ways to read what a report holds.
import { strFromU8, unzipSync } from "fflate";
import { DOMParser } from "linkedom";
import { generator } from "../../bench/workloads.ts";

/** 48 subjects in two classes at 12 times, and one more without an outcome. */
export function everythingCsv({ y = "score", level = "male" } = {}) {
  const { uniform, normal, poisson } = generator(5);
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  const rows = [`id,week,${quoted(y)},cases,cough,fever,age,sex,years,died,truth`];
  for (let id = 1; id <= 48; id++) {
    const k = id % 3 === 0 ? 1 : 0;
    const own = [
      Math.round(50 + 6 * k + 8 * normal()),
      quoted(uniform() < 0.5 ? "female" : level),
      (0.2 + 8 * uniform()).toFixed(1),
      Number(uniform() < 0.4 + 0.3 * k),
      k + 1,
    ];
    const shift = normal();
    for (let week = 0; week < 12; week++) {
      const score = (k ? 22 - 0.9 * week : 8 + 0.3 * week) + shift + normal();
      const wave = (middle) => 300 / Math.cosh((week - middle) / 1.3) ** 2;
      const ill = week < 6 === (k === 1);
      const signs = [0, 1].map(() => Number(uniform() < (ill ? 0.85 : 0.15)));
      rows.push([`P${id}`, week, score.toFixed(2), poisson(wave(2.5) + wave(7.5 + k)), ...signs, ...own].join());
    }
  }
  return `${rows.join("\n")}\nUnseen Person,0,,,,,60,female,1,0,1\n`;
}

const data = { id: "id", time: "week", outcome: "score" };

export const recipes = {
  lgm: { data, model: { method: "lgm", degree: 1 } },
  lcgm: { data, model: { method: "lcgm", knots: [5], predictors: ["sex"] }, k: [1, 2] },
  gmm: {
    data,
    model: { method: "gmm", degree: 1, random: 0 },
    k: [1, 2, 3],
    tests: ["vlmr", "blrt"],
    replicates: 19,
    after: {
      describe: ["age", "sex"],
      predictors: ["age"],
      outcomes: ["died"],
      survival: { time: "years", event: "died", adjust: ["sex"] },
    },
    validate: { stability: 4, crossValidation: 2, residuals: true, labels: "truth" },
  },
  gbtm: {
    data: { ...data, outcome: ["score", "cough"] },
    model: { method: "gbtm", family: ["normal", "bernoulli"], degree: "auto" },
    k: [2],
  },
  lta: { data: { ...data, outcome: ["cough", "fever"] }, model: { method: "lta", transitions: "shared" }, k: [1, 2] },
  kmeans: { data, model: { method: "kmeans", features: ["level", "slope"] }, k: [2, 3] },
  dtw: { data, model: { method: "dtw", window: 2 }, k: [1, 2, 3] },
  kshape: { data, model: { method: "kshape" }, k: [2] },
  waves: { data: { ...data, outcome: "cases" }, model: { method: "waves" }, k: [1, 2], cluster: { k: [2, 3] } },
};

export const filesIn = async (file) =>
  unzipSync(new Uint8Array(file instanceof Blob ? await file.arrayBuffer() : file));

export async function wordDocument(file) {
  const xml = strFromU8((await filesIn(file))["word/document.xml"]);
  const document = new DOMParser().parseFromString(xml, "text/xml");
  const paragraphs = [...document.getElementsByTagName("w:p")].map(({ textContent }) => textContent);
  return { xml, document, text: paragraphs.join("\n") };
}
