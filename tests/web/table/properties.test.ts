import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Refusal } from "../../../wasm/errors.ts";
import { buildStudy } from "../../../wasm/study/build.ts";
import { columnOf } from "../../../wasm/study/columns.ts";
import { cellText, entryCount } from "../../../wasm/study/table.ts";
import { guessData } from "../../../web/table/guess.ts";
import { readTable } from "../../../web/table/read.ts";
import { toCsv } from "../../../web/table/write.ts";
import { bytesOf, plain, studyOf } from "./files.ts";

const seeded = { seed: 7, numRuns: 300 };

test("a column gives back every cell, with one entry for each distinct text", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme", maxLength: 3 }), { maxLength: 400, size: "max" }), (cells) => {
      const column = columnOf("x", cells);
      const trimmed = cells.map((cell) => cell.trim());
      expect(cells.map((_, row) => cellText(column, row))).toEqual(trimmed);
      expect(entryCount(column)).toBe(new Set(["", ...trimmed]).size);
    }),
    { ...seeded, numRuns: 50 },
  );
});

const visit = fc.record({
  id: fc.constantFrom("007", "7", "P 1", "a,b", 'say "x"', "张三", "é;", "1234567890123456789", "1234567890123456788"),
  time: fc.integer({ min: -40, max: 40 }).map((quarters) => quarters / 4),
  y: fc.option(fc.integer({ min: -2e8, max: 2e8 }).map((cents) => (2 * cents + 1) / 100)),
});

const style = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  quotes: fc.boolean(),
  locale: fc.constantFrom("en", "de", "fr"),
  useGrouping: fc.boolean(),
  missing: fc.constantFrom("", "NA", "N/A", "NaN", ".", "#N/A", "NULL"),
  title: fc.constantFrom("", "My study", "Study 2, wave 3; final"),
});

function naiveStudy(visits) {
  const ids = [...new Set(visits.map(({ id }) => id))];
  const own = (id) => visits.filter((each) => each.id === id && each.y !== null).sort((a, b) => a.time - b.time);
  const kept = ids.flatMap(own);
  return { ids: ids.filter((id) => own(id).length > 0), time: kept.map(({ time }) => time), y: kept.map(({ y }) => y) };
}

test("visits written in any style are read as they were", async () => {
  const visits = fc.array(visit, { minLength: 3, maxLength: 30 }).filter((all) => all.some(({ y }) => y !== null));
  await fc.assert(
    fc.asyncProperty(visits, style, async (all, { locale, useGrouping, missing, title, ...options }) => {
      const spell = (value) => value?.toLocaleString(locale, { useGrouping }) ?? missing;
      const text = Papa.unparse(
        [["id", "time", "y"], ...all.map(({ id, time, y }) => [id, spell(time), spell(y)])],
        options,
      );
      expect(plain(await studyOf(title + options.newline + text))).toMatchObject(naiveStudy(all));
    }),
    seeded,
  );
});

test("any input gives a sound study or a refusal in both languages", async () => {
  const pieces = [
    "id",
    "time",
    "y",
    "y1",
    "y2",
    ",",
    ",",
    ",",
    ";",
    "\t",
    " ",
    "\n",
    "\n",
    "\r",
    '"',
    "1",
    "2",
    "0.5",
    "1,234",
    "-",
    "NA",
    "1e999",
    "T1",
    "2020-01-31",
    "1/2/20",
    "#",
    "Total",
    "年",
    "__proto__",
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }).map((all) => all.join(""));
  const cell = fc.constantFrom(...pieces.filter((piece) => !/[\n\r",]/.test(piece)));
  const grid = fc.array(fc.tuple(cell, cell, cell), { maxLength: 6 }).map((rows) => `id,time,y\n${rows.join("\n")}`);
  let analysed = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(soup.map(bytesOf), grid.map(bytesOf), fc.uint8Array({ maxLength: 80 })),
      async (bytes) => {
        try {
          const table = await readTable(bytes);
          const { panel, ids } = await buildStudy(table, guessData(table), { singleSeries: true });
          expect([...panel.time, ...panel.outcomes[0]].every(Number.isFinite)).toBe(true);
          expect([panel.first.length - 1, panel.first.at(-1)]).toEqual([ids.length, panel.time.length]);
          analysed++;
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          expect(error.text.zh).toMatch(/\p{Script=Han}/u);
          expect(error.message).not.toMatch(/undefined|\[object/);
        }
      },
    ),
    { ...seeded, numRuns: 3000 },
  );
  expect(analysed).toBeGreaterThan(10);
});

test("no written cell can run as a formula, and none loses its text", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'=+-@\t\r\n",; 1.A(') });
  fc.assert(
    fc.property(fc.array(cell, { minLength: 2 }), (cells) => {
      const [read] = Papa.parse(toCsv([cells]), { delimiter: ",", newline: "\r\n" }).data;
      for (const [at, text] of read.entries()) {
        expect([cells[at], `'${cells[at]}`]).toContain(text);
        expect(text).not.toMatch(/^[=@\t\r]|^[+-].*[A(=+@-]/s);
      }
    }),
    seeded,
  );
});
