import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { noticesFor } from "../../web/build/notices.ts";

const read = (path) => readFileSync(path, "utf8");
const installed = (path) => resolve("node_modules", path);

test.each(["dist/lib/notices.txt", "dist/page/notices.txt", "dist/trajlab.html"])(
  "%s credits what it holds",
  (file) => {
    const text = read(file).split('<template id="notices">').at(-1);
    const wanted = [
      "Mozilla Public License Version 2.0",
      "gitlab.com/libeigen/eigen",
      "Boost Software License",
      "Emscripten authors",
      "Rich Felker",
      "LLVM Exceptions",
      "Free data from Gapminder.org",
      "Crown copyright and database right 2015",
      "Made with Natural Earth",
      read(installed("papaparse/LICENSE")).match(/Copyright.*/)[0],
      "\ndocx ",
      "\ninternmap ",
    ];
    const absent = wanted.filter((words) => !text.includes(words));
    expect(absent).toEqual(file.includes("/lib/") ? ["Free data from Gapminder.org"] : []);
    expect(text.includes("\nworkbox-precaching ")).toBe(file.includes("/page/"));
    expect(text.includes("\nlinkedom ")).toBe(file.includes("/lib/"));
    expect(text).not.toMatch(/\nvitest |\(undefined\)|\[object Object\]/);
  },
);

test("a package inside another is credited at its own version", () => {
  const text = noticesFor([installed("d3-sankey/node_modules/d3-array/src/min.js"), "\0vite/preload-helper.js"]);
  expect(text.match(/^d3-.*/gm)).toEqual([expect.stringMatching(/^d3-array 2\.\S+ \(BSD-3-Clause\)$/)]);
});

test("a data file without a credit stops the build", () => {
  expect(() => noticesFor([installed("vega-datasets/data/cars.json?raw")])).toThrow(/cars\.json is bundled: credit it/);
});
