// Joint and dropout models as the page and the report show them.
import { strFromU8 } from "fflate";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { jointNotices } from "../../wasm/joint/notices.ts";
import { buildStudy } from "../../wasm/study/build.ts";
import { simulatedIntensiveCare } from "../../web/app/joint/intensive-care.ts";
import { offersFor } from "../../web/app/result/offers.ts";
import { analyze, readTable, reportFile, syntaxFile } from "../../web/index.ts";
import { equivalentsOf } from "../../web/report/documents/syntax/equivalents.ts";
import { hazardDoubt } from "../../web/report/joint/event.ts";
import { classNamesOf, tablesOf } from "../../web/report/registry.ts";
import { likelyEvent } from "../../web/table/event.ts";
import { clinicCsv, clinicRecipe, filesIn } from "./documents/fixtures.ts";
import { shown } from "./shown.ts";

const quick = { rivals: false, separate: false, starts: 8 };
const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function reportOf(table, result, language = "en") {
  const { document } = parseHTML(await (await reportFile(table, result, { format: "html", language })).text());
  const textOf = (node) => node.textContent.replace(/\s/g, " ");
  const rowsOf = (id) =>
    [...document.querySelectorAll(`[id$="${id}"] tbody tr`)].map(({ children }) => [...children].map(textOf));
  const checklist = Object.fromEntries(rowsOf("grolts").map(([item, , answer]) => [item, answer]));
  return { text: [...document.querySelectorAll("main > p")].map(textOf).join("\n"), rowsOf, checklist };
}

async function scriptsOf(table, result) {
  const files = Object.entries(await filesIn(await syntaxFile(table, result)));
  return Object.fromEntries(files.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test.each([
  ["died,days", { event: "died", time: "days" }],
  ["status,futime", { event: "status", time: "futime" }],
  ["生存状态,生存时间", { event: "生存状态", time: "生存时间" }],
  ["dem,agedem,age_init", { event: "dem", time: "agedem", entry: "age_init" }],
  ["death,death_time,age0", { event: "death", time: "death_time" }],
  ["sex,years", undefined],
  ["died,height", undefined],
])("the likely event among %s", async (names, expected) => {
  const width = names.split(",").length;
  const rows = Array.from({ length: 40 }, (_, row) => {
    const id = row >> 1;
    return [id, row % 2, row, ...[id % 2, 70 + id, 60 + id].slice(0, width)].join();
  });
  const table = await readTable([`id,visit,y,${names}`, ...rows].join("\n"));
  expect(likelyEvent(table, { id: "id", time: "visit", outcome: "y" })).toEqual(expected);
});

describe("competing events", async () => {
  const table = await readTable(clinicCsv());
  const event = { time: "fu_dy", event: "st_cd", covariates: ["ag_yr"], hazard: "proportional" };
  const { data, model, labels } = clinicRecipe;
  const result = await analyze(table, { data, model: { ...model, event }, k: [2], labels, ...quick });
  const [fit] = result.fits;

  test("every table and figure is drawn", async () => {
    expect(await shown(result, 2)).toEqual(
      expect.arrayContaining(["trajectories", "event-risks", "event-hazard-ratios", "event-times"]),
    );
  });

  test("the manuscript gives each cause's risks and ratios under its label", async () => {
    const { text, rowsOf, checklist } = await reportOf(table, result);
    const [, day, low] = /By (\d+) days, the estimated risk of death was (\S+) /.exec(text);
    expect(low).toBe(percent(fit.classes[0].event.incidence[1].mean[result.event.times.indexOf(Number(day))]));
    const ratio = fit.event.causes[1].classes[1].estimate.toFixed(2);
    expect(text).toContain(`Against class 1, the hazard ratio of death was ${ratio} (95% CI`);
    expect(rowsOf("event-hazard-ratios")[0][3]).toContain(ratio);
    expect(text).toContain("Aalen–Johansen");
    expect(rowsOf("event-independence")[1][1]).toBe(fit.event.causes[1].independence.statistic.toFixed(2));
    expect(text).not.toMatch(/st_cd|fu_dy|ag_yr/);
    expect(checklist["3a"]).toContain("missing not at random");
    expect(checklist["8"]).toContain("adjusted for age");
    expect((await reportOf(table, result, "zh")).text).toContain(`死亡的风险比：类别 2 为 ${ratio}`);
  });

  test("the table of risks says that it counts subjects in their likeliest class", () => {
    const { rows, notes } = tablesOf({ result, choices: { k: 2 } }).find(({ id }) => id === "event-risks");
    expect(rows.map(({ cells }) => cells[1])).toEqual(
      [1, 2].map((c) => fit.assignment.filter((own) => own === c).length),
    );
    expect(notes).toContainEqual({
      en: expect.stringContaining("likeliest class"),
      zh: expect.stringContaining("最可能的类别"),
    });
  });

  test("only lcmm gets a script, which starts from every estimate", async () => {
    const scripts = await scriptsOf(table, result);
    expect(Object.keys(scripts).sort()).toEqual(["lcmm.R", "lcmm.csv"]);
    expect(scripts["lcmm.R"]).toContain("survival = Surv(exit, status) ~ cause(w1),");
    expect(/start <- c\(([^)]*)\)/.exec(scripts["lcmm.R"])[1].split(",")).toHaveLength(fit.parameters);
  });

  test("risks that lean on unseen events are doubted, with proportional hazards as the way on", () => {
    const notices = [jointNotices.beforeEntry([1])];
    const leaning = { ...result, recommended: 2, fits: [{ ...fit, notices }] };
    const asked = { model: { ...model, event: { ...event, hazard: "specific" } } };
    expect([result, leaning].map((each) => hazardDoubt(each) !== undefined)).toEqual([false, true]);
    expect(offersFor(leaning, asked).at(-1).settings.model.event).toEqual(event);
  });

  test("a form without the event's columns is refused", async () => {
    const blank = { data, model: { ...model, event: { time: "", event: "" } } };
    await expect(analyze(table, blank)).rejects.toThrow("A joint model needs two columns");
  });
});

describe("the intensive-care cohort", async () => {
  const table = await readTable(simulatedIntensiveCare());
  const data = { id: "patient", time: "day", outcome: ["heart_rate", "map", "resp_rate"] };

  test("has the four classes that were simulated, and no program's script", async () => {
    const model = { method: "gbtm", event: { time: "days", event: "died", covariates: ["age"] } };
    const labels = { heart_rate: { label: "Heart rate", unit: "/min" } };
    const result = await analyze(table, { data, model, k: [4], labels, ...quick });
    const [fit] = result.fits;
    const shares = fit.classes.map(({ share }) => share).sort();
    expect(shares).toEqual([0.15, 0.17, 0.26, 0.42].map((share) => expect.closeTo(share, 1)));
    const [{ lower, upper }] = fit.event.causes[0].covariates;
    expect([lower, Math.exp(0.03), upper].sort()).toEqual([lower, Math.exp(0.03), upper]);
    const showing = { result, choices: {}, study: await buildStudy(table, data, { event: model.event }) };
    expect(classNamesOf(showing, 4).map(({ en }) => en)).toEqual(
      ["low, stable", "moderate, falling", "moderate, rising", "high, stable"].map((name) => `Heart rate: ${name}`),
    );
    expect(equivalentsOf(showing).filter((each) => "code" in each)).toEqual([]);
  });

  test("under a dropout model is compared with the same classes without it", async () => {
    const model = { method: "gbtm", degree: 1, dropout: { lags: 1 } };
    const recipe = { data: { ...data, outcome: "map" }, model, k: [2], ...quick };
    const result = await analyze(table, recipe);
    const [plain] = (await analyze(table, { ...recipe, model: { method: "gbtm", degree: 1 } })).fits;
    expect(await shown(result, 2)).toEqual(expect.arrayContaining(["dropout-curves", "dropout-classes", "leaving"]));
    const { rowsOf, checklist } = await reportOf(table, result);
    expect(rowsOf("dropout-comparison").map((row) => row.slice(1, 3))).toEqual(
      result.fits[0].classes.map(({ share }, c) => [share, plain.classes[c].share].map(percent)),
    );
    expect(checklist["3b"]).toContain("a lower last value of “map” were more likely to leave");
    expect(checklist["3c"]).toContain("Without the dropout model");
    expect((await scriptsOf(table, result))["traj.do"]).toContain("dropout(1 1)");
  });

  test("under a survey's design says that the regression of leaving ignores it", async () => {
    const recipe = { model: { method: "lgm", degree: 1 }, rivals: false };
    for (const cluster of [data.id, undefined]) {
      const result = await analyze(table, { ...recipe, data: { ...data, outcome: "map", cluster } });
      const { text } = await reportOf(table, result);
      expect(text).toContain("leaving was related to the last observed value");
      expect(text.includes("do not allow for the survey's design")).toBe(cluster !== undefined);
    }
  });
});
