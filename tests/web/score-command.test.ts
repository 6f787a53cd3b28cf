// "trajlab score", in the built command line.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { bin } from "../../package.json";
import { workload } from "../bench/workloads.ts";

const folder = mkdtempSync(join(tmpdir(), "trajlab-score-"));
afterAll(() => rmSync(folder, { recursive: true }));
const save = (name, content) => writeFileSync(join(folder, name), content);
const trajlab = (line) =>
  spawnSync(process.execPath, [resolve(bin.trajlab), ...line.split(" "), "--lang", "en"], {
    cwd: folder,
    encoding: "utf8",
  });

save("first.csv", workload("cohort 100"));
save("second.csv", workload("cohort 3", 2).replace("id,time,y", "patient,year,y"));
const { stdout: model } = trajlab("run first.csv --id id --time time --outcome y --method gmm --k 2,3 --json");
save("model.json", model);

test("the training file gets the fit's own posteriors", () => {
  const scored = JSON.parse(trajlab("score first.csv --model model.json --choose 3 --json").stdout);
  const [, fit] = JSON.parse(model).fits;
  expect(scored.assignment).toEqual(fit.assignment);
  expect(scored.classes[0].posterior).toEqual(fit.classes[0].posterior);
});

test("a file with other column names gets a row for each subject, and its own rows with classes", () => {
  const { stdout } = trajlab(
    "score second.csv --model model.json --choose 2 --id patient --time year --classes out.csv",
  );
  const lines = stdout.trim().split("\r\n");
  expect(lines.map((line) => line.split(",")[0])).toEqual(["id", "1", "2", "3"]);
  expect(lines[0]).toBe("id,class,probability_1,probability_2");
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toContain("patient,year,y,truth,class,");
});

test.each([
  ["score second.csv --model model.json", /"id"|"time"/],
  ["score first.csv", /--model result.json/],
  ["score first.csv --model model.json --choose 5", /among 2 and 3/],
  ["score first.csv --model model.json --classes model.json", /one of the files being read/],
])("%s is refused", (line, message) => {
  expect(trajlab(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
