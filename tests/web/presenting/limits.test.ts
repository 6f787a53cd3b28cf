// A value that misses a limit is seen to miss it.
import { expect, test } from "vitest";
import { analyze } from "../../../wasm/analyze.ts";
import { smallClassNotices } from "../../../wasm/standards.ts";
import { stabilityInWords } from "../../../wasm/validation/words.ts";
import { trajectoryWords } from "../../../web/report/documents/wording/results.ts";
import { adequacyTable } from "../../../web/report/likelihood/classes.ts";
import { fitTableOf } from "../../../web/report/registry.ts";
import { readTable } from "../../../web/table/read.ts";
import { workload, workloadData } from "../../bench/workloads.ts";
import { gridOf } from "../grid.ts";

const recipe = { data: workloadData, model: { method: "lcgm" }, k: [2], starts: 2 };
const result = await analyze(await readTable(workload("panel 60")), recipe, { workers: 1 });
const [fit] = result.fits;
Object.assign(fit, { entropy: 0.5996, adequate: { size: false, posterior: false } });
Object.assign(fit.classes[0], { share: 0.0496, averagePosterior: 0.6996, occ: 4.97, small: "faint" });
const names = [1, 2].map((number) => ({ en: `Class ${number}`, zh: `类别 ${number}` }));

test.each(["en", "zh"])("in the tables, the manuscript and the warnings (%s)", (language) => {
  const fits = gridOf(fitTableOf(result), language);
  expect(fits[1]).toEqual(expect.arrayContaining(["0.5996", "4.96%", "0.6996"]));
  expect(gridOf(adequacyTable(fit, names, result), language)[1].slice(3)).toEqual(["4.96%", "0.6996", "4.97"]);
  const paragraphs = trajectoryWords({ result, k: 2, names, choices: { k: 2 } }).map((text) => text[language]);
  expect(paragraphs.join()).toMatch(/0\.5996.*0\.6996.*4\.96%/);
  expect(smallClassNotices(fit, 0.05, result.ids)[0][language]).toMatch(/4\.96%.* 5%/);
  expect(stabilityInWords([], 0.797)[language]).toMatch(/(moderate|中等).*0\.797/);
});

test("a limit keeps the digits that the user gave it", () => {
  expect(smallClassNotices(fit, 0.0504, result.ids)[0].en).toContain("its share is under 5.04%");
});
