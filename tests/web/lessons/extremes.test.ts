// At the ends of every control, charts and sentences must still be whole.
import { cross } from "d3-array";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { languages } from "../../../wasm/text.ts";
import { classStyles } from "../../../web/charts/palette.ts";
import { lessons } from "../../../web/lessons/catalogue.ts";
import { agreementChart, foundChart, truthChart } from "../../../web/lessons/simulator/charts.ts";
import { run } from "../../../web/lessons/simulator/run.ts";
import { methodNames, readSettings } from "../../../web/lessons/simulator/settings.ts";
import { finding } from "../../../web/lessons/simulator/words.ts";

const { document } = parseHTML("<html></html>");

function expectWhole(draws, say, answer, values) {
  const look = { document, width: 340, language: "zh", theme: "dark" };
  const charts = draws.map((draw) => draw(answer, values, { ...look, height: 270, classes: classStyles(10, look) }));
  const sentences = languages.map((language) => say(answer, values)[language]);
  for (const text of [...sentences, ...charts.map(({ outerHTML }) => outerHTML)])
    expect(text.match(/.{0,60}(NaN|undefined|null|Infinity)/)?.[0], JSON.stringify(values)).toBeUndefined();
}

test.each([...lessons.keys()])("%s", async (name) => {
  const { controls, run, charts, finding } = lessons.get(name);
  const ends = Object.entries(controls).map(([key, { options, min, max }]) =>
    (options?.map(([value]) => value) ?? [min, max]).map((value) => [key, value]),
  );
  for (const [at, corner] of cross(...ends).entries()) {
    const values = { ...Object.fromEntries(corner), seed: 20 + at };
    const draws = charts.map(({ draw }) => draw);
    expectWhole(draws, finding, await run(values, {}), values);
  }
});

test.each(Object.keys(methodNames))("the simulator with %s", async (method) => {
  for (const query of [
    "subjects=50&waves=3&dropout=30&family=bernoulli&k=6",
    "subjects=50&waves=12&dropout=30&family=zip&separation=150&classes=0_100_0_1*100_0_100_100",
    "subjects=50&noise=1&levelSd=0&changeSd=0&classes=50_50_50_1",
  ]) {
    const values = readSettings(`${query}&method=${method}&truth=shown`);
    const answer = await run(values);
    for (const shown of [answer, { data: answer.data }])
      expectWhole([foundChart, agreementChart, truthChart], finding, shown, values);
  }
});
