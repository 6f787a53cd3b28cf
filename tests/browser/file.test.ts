// dist/trajlab.html, alone in a folder and opened from disk with the network off.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { analyze, readTable } from "../../dist/lib/index.js";
import { lessons } from "../../web/lessons/catalogue.ts";
import { workload } from "../bench/workloads.ts";
import { everythingCsv, filesIn, wordDocument } from "../web/documents/fixtures.ts";
import { shapefileParts, square } from "../web/maps/files.ts";
import {
  accessibilityViolations,
  chooseMethod,
  download,
  dropFile,
  fitFile,
  goToStep,
  openExample,
  openFile,
  pressFit,
  settled,
  showAllColumns,
  startSite,
  tableRows,
} from "./harness.ts";
import { drawnSettings } from "./lessons.ts";

const folder = mkdtempSync(join(tmpdir(), "trajlab 轨迹 "));
const address = pathToFileURL(join(folder, "copy (1).html")).href;
writeFileSync(new URL(address), readFileSync("dist/trajlab.html"));
const site = await startSite();
afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

/** Runs the steps on a fresh visit, which must ask for nothing but the file and break no rule of its policy. */
async function fromDisk(steps, options = {}) {
  const page = await site.open({ address, offline: true, ...options });
  await steps(page);
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  expect(page.problems).toEqual([]);
  expect(page.requested.filter((url) => !/^(blob|data):/.test(url))).toEqual([address]);
  await page.context().close();
}

const button = (page, name) => page.locator("main").getByRole("button", { name });

async function visitTabs(page) {
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled(page);
  }
}

function watchFourCores() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 });
  const { postMessage } = Worker.prototype;
  const busy = new Set();
  globalThis.mostAtOnce = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.job) {
      globalThis.mostAtOnce = Math.max(globalThis.mostAtOnce, busy.add(this).size);
      this.addEventListener("message", () => busy.delete(this), { once: true, capture: true });
    }
    return postMessage.call(this, message, ...rest);
  };
}

test("it fits on every core at once, and finds what Node finds on one", () =>
  fromDisk(
    async (page) => {
      const csv = workload("cohort 150");
      await fitFile(page, "visits.csv", csv);
      expect(await page.evaluate(() => globalThis.mostAtOnce)).toBe(4);
      const recipe = { data: { id: "id", time: "time", outcome: "y" }, model: { method: "gmm" }, k: [1, 2, 3] };
      const { fits } = await analyze(await readTable(csv), recipe, { workers: 1 });
      await showAllColumns(page);
      const rows = (await tableRows(page, "fits")).map((row) => row.map((cell) => cell.replace(/[,−-]/g, "")));
      for (const { k, logLik } of fits) expect(rows[k - 1]).toContain((-logLik).toFixed(2));
    },
    { initScript: watchFourCores },
  ));

test("every growth and clustering method fits an Excel file, and the project reopens", async () => {
  const rows = everythingCsv().trim().split("\n").slice(0, -1);
  const cells = rows.map((row) => row.split(",", 3).map((cell) => Number(cell) || cell.replaceAll('"', "")));
  const saved = {};
  await fromDisk(async (page) => {
    await openFile(page, "visits.xlsx", await writeXlsxFile(cells).toBuffer());
    for (const method of ["lgm", "lcgm", "gmm", "gbtm", "kmeans", "dtw", "kshape"]) {
      await chooseMethod(page, method);
      await pressFit(page);
      expect(page.url(), method).toMatch(/#\/classes/);
    }
    expect(await tableRows(page, "models-tried")).toHaveLength(7);
    saved.fits = await tableRows(page, "fits");
    await goToStep(page, "report");
    saved.project = await download(button(page, "Save project"));
  });
  await fromDisk(async (page) => {
    await dropFile(page, saved.project.name, saved.project.bytes);
    await page.locator('[data-table="fits"]').waitFor();
    expect(await tableRows(page, "fits")).toEqual(saved.fits);
  });
});

test("a GBK file gives a Chinese report in every format", () =>
  fromDisk(
    async (page) => {
      const header = Buffer.from("b1e0bac52ccab1bce42cb5c3b7d62cb7d6d7e90a", "hex");
      await fitFile(page, "随访.csv", Buffer.concat([header, Buffer.from(workload("panel 60").replace(/^.*\n/, ""))]));
      await goToStep(page, "report");
      const files = await filesIn((await download(button(page, "全部文件及图形"))).bytes);
      expect((await wordDocument(files["report-zh.docx"])).text).toMatch(
        /增长混合模型[\s\S]*得分|得分[\s\S]*增长混合模型/,
      );
      expect(Object.keys(await filesIn(files["report-zh.docx"])).join()).toMatch(/media\/\w+\.png/);
      expect(Object.keys(await filesIn(files["tables-zh.xlsx"]))).toContain("xl/workbook.xml");
      expect(Buffer.from(files["report-zh.html"]).toString()).toContain("data:image/svg+xml");
    },
    { locale: "zh-CN" },
  ));

test.each([
  ["london", 33],
  ["gapminder", 200],
])("the %s example has its map, and its Word report", (example, regions) =>
  fromDisk(async (page) => {
    await openExample(page, example);
    await visitTabs(page);
    await page.getByRole("tab", { name: "Map" }).click();
    await settled(page);
    expect(await page.locator("path[data-region]").count()).toBeGreaterThanOrEqual(regions);
    await goToStep(page, "report");
    expect((await wordDocument((await download(button(page, "Word report"))).bytes)).text).toMatch(/Figure \d+.*Map/i);
  }),
);

test("a zipped shapefile becomes the map", () =>
  fromDisk(async (page) => {
    await openExample(page, "gapminder");
    await page.getByRole("tab", { name: "Map" }).click();
    const zip = zipSync(shapefileParts(["Chile", "Peru"], [square(0, 0), square(1, 0)]));
    await dropFile(page, "areas.zip", zip, ".map-layout .dropzone");
    await expect.poll(() => page.locator("path[data-region]").count(), { timeout: 30_000 }).toBe(2);
  }));

test.each(["cohort", "symptoms"])("every tab of the %s example opens", (example) =>
  fromDisk(async (page) => {
    await openExample(page, example);
    expect((await tableRows(page, "fits")).length).toBeGreaterThan(3);
    await visitTabs(page);
  }),
);

test("every lesson runs", () =>
  fromDisk(async (page) => {
    for (const [name, { charts }] of lessons) {
      await page.locator('.top a[href="#/learn"]').click();
      await page.locator(`.lesson-tiles a[href="#/learn/${name}"]`).click();
      await page.locator(".finding").waitFor();
      await settled(page);
      expect(await drawnSettings(page), name).toHaveLength(charts.length);
    }
  }));

test("it carries its notices, and a policy that allows no connection", () =>
  fromDisk(async (page) => {
    expect(await accessibilityViolations(page)).toEqual([]);
    const [notices] = await Promise.all([page.waitForEvent("popup"), page.getByText("Licences and credits").click()]);
    expect(await notices.locator("pre").textContent()).toMatch(/data © Crown copyright[\s\S]*<https:\/\/gitlab/);
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    // One hash for each script that is held in pieces, and one for their joiner.
    const held = readFileSync("dist/trajlab.html", "utf8").match(/(?<=type="text\/plain" data-piece=")\w+/g);
    const hashes = "'sha256-' ".repeat(new Set(held).size + 1);
    expect(policy.replace(/sha256-[^']+/g, "sha256-")).toBe(
      `default-src 'none'; script-src ${hashes}'wasm-unsafe-eval'; worker-src blob:; connect-src 'none'; ` +
        "style-src 'unsafe-inline'; img-src data: blob:; form-action 'none'; base-uri 'none'",
    );
  }));

test("an edited engine is not run, and the page says that the copy is damaged", async () => {
  const edited = pathToFileURL(join(folder, "edited.html"));
  writeFileSync(edited, readFileSync("dist/trajlab.html", "utf8").replace("AGFzbQEAAAAB", "AGFzbQEAAAAC"));
  const page = await site.open({ address: edited.href, offline: true });
  expect(await page.getByRole("alert").textContent()).toContain("This copy of Trajlab is damaged");
  expect(page.problems.join()).toContain("Content Security Policy");
  await page.context().close();
});
