// Who is analysed, and with which visits and terms.
import { describe, expect, test } from "vitest";
import { buildStudy } from "../../../wasm/study/build.ts";
import { tableOf } from "../../../wasm/study/columns.ts";
import { dataLimits } from "../../../wasm/study/limits.ts";
import { subjectColumn } from "../../../wasm/study/subjects.ts";
import { readTable } from "../../../web/table/read.ts";
import { data, plain, refusalOf, studyOf } from "../../web/table/files.ts";

const arrays = (columns) => columns.map((values) => [...values]);
const reasons = ({ excluded }) => Object.fromEntries(excluded.map(({ id, code }) => [id, code]));

describe("subjects", () => {
  test("ids are text", async () => {
    const ids = ["007", "7", "7.0", "1234567890123456789", "1234567890123456788", "NA", "GB"];
    expect((await studyOf(`id,time,y\n${ids.map((id) => `${id},0,1`).join("\n")}`)).ids).toEqual(ids);
  });

  test("ids that differ only in case stay apart, and are pointed out", async () => {
    const { ids, notices } = await studyOf("id,time,y\nP1,0,1\np1,1,2\n");
    expect([ids, notices[0].code]).toEqual([["P1", "p1"], "similar-ids"]);
  });

  test.each(["", "NA"])("an outcome whose id is %j is refused", async (id) => {
    expect(await refusalOf(studyOf(`id,time,y\n1,0,1\n${id},1,2\n2,0,1\n`))).toMatchObject({
      code: "missing-id",
      message: expect.stringContaining("row 3"),
    });
  });

  test("each who is left out has a reason", async () => {
    const text =
      "id,time,y,dose,sex\nok,0,1,1,f\nok,1,2,2,\nok,2,3,,\nnone,0,,1,m\nuntimed,,1,1,m\nonce,0,1,1,m\ndose,0,1,,m\nsex,0,1,1,\nsex,1,1,1,\nfine,0,1,3,m\nfine,1,1,3,m\n";
    const study = await studyOf(text, { ...data, minVisits: 2 }, { covariates: ["dose"], predictors: ["sex"] });
    expect(reasons(study)).toEqual({
      none: "no-outcome",
      untimed: "no-time",
      once: "too-few-visits",
      dose: "missing-covariate",
      sex: "missing-predictor",
    });
    expect([study.ids, [...study.rows]]).toEqual([
      ["ok", "fine"],
      [0, 1, 9, 10],
    ]);
    expect(study.notices.at(-1).en).toBe("2 visits are skipped for lack of a covariate: rows 4 and 8.");
  });

  test("a method may ask for more visits, or for a series that varies", async () => {
    const least = [
      { visits: 2, reason: { code: "short", en: "", zh: "" } },
      { visits: 1, varying: true, reason: { code: "flat", en: "", zh: "" } },
    ];
    const study = await studyOf(
      "id,time,y\na,0,1\na,0,2\nb,0,1\nb,1,1\nc,0,1\nc,1,2\n",
      { ...data, repeats: "add" },
      { onePerTime: true, least },
    );
    expect([study.ids, reasons(study)]).toEqual([["c"], { a: "short", b: "flat" }]);
  });

  test("nobody left, a column used twice and a lacking id are refused", async () => {
    const text = "id,time,y\na,0,1\n";
    expect((await refusalOf(studyOf(text, { ...data, minVisits: 2 }))).message).toContain("fewer than 2 visits");
    expect((await refusalOf(studyOf(text, { ...data, outcome: "time" }))).code).toBe("layout");
    expect((await refusalOf(studyOf(text, { time: "time", outcome: "y" }))).code).toBe("missing-option");
    expect((await studyOf(text, { time: "time", outcome: "y" }, { singleSeries: true })).ids).toEqual(["1"]);
  });

  test("a series past the limit is refused", async () => {
    const time = Array.from({ length: dataLimits.visitsPerSubject + 1 }, (_, at) => at);
    expect((await refusalOf(buildStudy(tableOf("", { id: time.map(() => 1), time, y: time }), data))).code).toBe(
      "too-large",
    );
  });

  test("a table read otherwise than the recipe says is refused", async () => {
    const table = await readTable(Buffer.from("id,time,y\na,0,1\n"));
    expect((await refusalOf(buildStudy(table, { ...data, headerRow: 2 }))).code).toBe("read-otherwise");
  });
});

describe("repeated times", () => {
  const text = "id,time,y\na,1,5\na,0,1\na,1,2\nb,0,4\n";

  test("growth models keep them, in the file's order", async () => {
    expect(plain(await studyOf(text, { ...data, repeats: "add" })).y).toEqual([1, 5, 2, 4]);
  });

  test("a method that needs one value names the rows and asks", async () => {
    const { message, answers } = await refusalOf(studyOf(text, data, { onePerTime: true }));
    expect(message).toContain("rows 2 and 4");
    const merged = await Promise.all(
      answers.map((answer) => studyOf(text, { ...data, ...answer.data }, { onePerTime: true })),
    );
    expect(merged.map((study) => plain(study).y)).toEqual([
      [1, 3.5, 4],
      [1, 7, 4],
      [1, 2, 4],
    ]);
  });

  test("categories are never averaged", async () => {
    const { answers } = await refusalOf(
      studyOf(text, { ...data, repeats: "average" }, { onePerTime: true, categories: true }),
    );
    expect(answers.map((answer) => answer.data)).toEqual([{ repeats: "last" }]);
  });
});

describe("covariates and predictors", () => {
  const text =
    "id,time,y,arm,site\na,0,1,placebo,3\na,1,2,,3\nb,0,3,Drug,1\nb,1,4,drug,1\nc,0,5,diet,2\nd,0,,other,1\n";

  test("text becomes indicators of the analysed levels, and a fixed value need be written once", async () => {
    const { coding, panel } = await studyOf(text, data, { covariates: ["ARM"], predictors: ["arm"] });
    expect(coding.covariates).toEqual(
      ["Drug", "placebo"].map((level) => ({ column: "ARM", level, reference: "diet" })),
    );
    expect(arrays(panel.covariates)).toEqual([
      [0, 0, 1, 1, 0],
      [1, 1, 0, 0, 0],
    ]);
    expect(arrays(panel.predictors)).toEqual([
      [0, 1, 0],
      [1, 0, 0],
    ]);
  });

  test("numbers may be categories, with a chosen reference", async () => {
    const { coding } = await studyOf(
      text,
      { ...data, categorical: ["site"], reference: { site: "3" } },
      { predictors: ["site"] },
    );
    expect(coding.predictors).toEqual(["1", "2"].map((level) => ({ column: "site", level, reference: "3" })));
  });

  test("a predictor that varies, a constant, and a word among numbers are refused", async () => {
    expect((await refusalOf(studyOf(text, data, { predictors: ["y"] }))).message).toContain(
      'subject a has "1" and "2" (rows 2 and 3)',
    );
    expect((await refusalOf(studyOf("id,time,y,x\na,0,1,1\nb,0,2,1\n", data, { covariates: ["x"] }))).code).toBe(
      "constant-column",
    );
    const ages = Array.from({ length: 15 }, (_, at) => `s${at},0,1,${at === 7 ? "unknown" : 40 + at}`).join("\n");
    expect((await refusalOf(studyOf(`id,time,y,age\n${ages}`, data, { predictors: ["age"] }))).message).toContain(
      '"unknown" in row 9',
    );
  });

  test("new subjects are read with the first study's coding", async () => {
    const needs = { covariates: ["arm"] };
    const { coding: like } = await studyOf("id,time,y,arm\na,2024-01-01,1,x\nb,2024-01-05,2,y\n", data, needs);
    const later = await studyOf("id,time,y,arm\nc,2024-01-11,1,y\n", data, { ...needs, like });
    expect([later.coding, plain(later).time, arrays(later.panel.covariates)]).toEqual([like, [10], [[1]]]);
    expect((await refusalOf(studyOf("id,time,y,arm\nc,2024-01-11,1,z\n", data, { ...needs, like }))).code).toBe(
      "unknown-category",
    );
    expect((await refusalOf(studyOf("id,time,y,arm\nc,10,1,y\n", data, { ...needs, like }))).code).toBe("time-kind");
  });

  test("any column gives one value for each subject, in any order of ids", async () => {
    const table = await readTable(text);
    const arm = await subjectColumn(table, data, ["c", "x", "a"], "arm");
    expect([arm.levels, [...arm.values]]).toEqual([
      ["diet", "placebo"],
      [0, Number.NaN, 1],
    ]);
    expect([...(await subjectColumn(table, data, ["a", "b"], "y", { varying: "last" })).values]).toEqual([2, 4]);
    expect((await refusalOf(subjectColumn(table, data, ["a"], "y"))).code).toBe("varies-within-subject");
  });
});

describe("wide files", () => {
  const text = "id,s2,s1,e1,e3,sex\na,2,1,low,,f\nb,,3,high,low,m\n";

  test("they equal the long file, with covariates for each subject", async () => {
    const wide = await studyOf(text, { id: "id", wide: { s2: 6, s1: 0 } }, { covariates: ["sex"] });
    const long = await studyOf(
      "id,time,s,sex\na,0,1,f\na,6,2,f\nb,0,3,m\n",
      { ...data, outcome: "s" },
      { covariates: ["sex"] },
    );
    expect([wide.ids, wide.panel, wide.coding]).toEqual([long.ids, long.panel, long.coding]);
  });

  test("several outcomes may have their own times, and share categories across columns", async () => {
    const { ids, panel, coding } = await studyOf(
      text,
      { wide: { score: { s1: 1, s2: 2 }, mood: { e1: 1, e3: 3 } } },
      { categories: true },
    );
    expect([ids, [...panel.time]]).toEqual([
      ["1", "2"],
      [1, 2, 1, 3],
    ]);
    expect(arrays(panel.outcomes)).toEqual([
      [0, 1, 2, Number.NaN],
      [1, Number.NaN, 0, 1],
    ]);
    expect(coding.outcomes[1]).toEqual({ name: "mood", levels: ["high", "low"] });
  });

  test("times may be dates, and may count from each subject's first visit", async () => {
    const wide = { s2: "2024-01-01", s1: "2024-01-08" };
    expect(plain(await studyOf(text, { wide })).time).toEqual([0, 7, 7]);
    expect(plain(await studyOf(text, { wide, fromFirstVisit: true })).time).toEqual([0, 7, 0]);
  });

  test.each([[{ wide: ["s1", "s2"] }], [{ wide: { s1: "", s2: 1 } }], [{ wide: { s1: 0 }, outcome: ["a", "b"] }]])(
    "%j is refused",
    async (spec) => {
      expect((await refusalOf(studyOf(text, spec))).code).toBe("layout");
    },
  );

  test("a setting for a column that is not there is refused", async () => {
    const { message, answers } = await refusalOf(studyOf(text, { wide: { s1: 0 }, categorical: ["sex", "sexe"] }));
    expect([message.includes('"sexe"'), answers[0].data]).toEqual([true, { categorical: ["sex"] }]);
  });

  test("an id on two rows is refused", async () => {
    expect((await refusalOf(studyOf(`${text}a,1,1,low,low,f\n`, { id: "id", wide: { s1: 0 } }))).message).toContain(
      "rows 2 and 4",
    );
  });
});

test("a large table builds each study once, and a caller cannot spoil it", async () => {
  const time = Array.from({ length: 200_000 }, (_, row) => row % 10);
  const table = tableOf("", { id: time.map((_, row) => Math.floor(row / 10)), time, y: time });
  const first = await buildStudy(table, data);
  first.ids.length = 0;
  const again = await buildStudy(table, { ...data }, { covariates: [] });
  expect([again.panel === first.panel, again.ids.length]).toEqual([true, 20_000]);
  expect((await buildStudy(table, { ...data, missingIn: { y: [9] } })).panel.time.length).toBe(180_000);
});
