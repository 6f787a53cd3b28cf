// The tarball of "npm pack", installed outside the checkout and used as a stranger would.
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { name, version } from "../../package.json";
import { analyze } from "../../wasm/analyze.ts";
import { readTable } from "../../web/table/read.ts";
import { workload } from "../bench/workloads.ts";
import { filesIn, wordDocument } from "../web/documents/fixtures.ts";
import { fitFile, startSite, tableRows } from "./harness.ts";

const folder = mkdtempSync(join(tmpdir(), "trajlab-user-"));
const inside = (...path) => join(folder, ...path);
// Anything that looked for the toolchain would make this folder.
const env = { ...process.env, XDG_CACHE_HOME: inside("cache"), LC_ALL: "C" };
const run = async (command, cwd = folder) => (await promisify(exec)(command, { cwd, env })).stdout;

const csv = workload("panel 60");
const recipe = { data: { id: "id", time: "time", outcome: "y" }, model: { method: "lcgm", degree: 2 }, k: [1, 2] };
const logLiks = (await analyze(await readTable(csv), recipe)).fits.map((fit) => fit.logLik);
const summary = { logLiks, byAic: 2, validated: true, refused: true, wordHasFigures: true };
const site = await startSite();

beforeAll(async () => {
  // npm 10 runs "prepare" in spite of --ignore-scripts, so a copy without scripts is packed.
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  for (const path of [...manifest.files, "LICENSE"]) cpSync(path, inside("source", path), { recursive: true });
  writeFileSync(
    inside("source/package.json"),
    JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, prepare: "" } }),
  );
  await run("npm pack --pack-destination ..", inside("source"));
  rmSync(inside("source"), { recursive: true });

  cpSync("tests/browser/consumer", folder, { recursive: true });
  writeFileSync(inside("package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(inside("visits.csv"), csv);
  await run(`npm install --prefer-offline --no-audit --no-fund ./${name}-${version}.tgz`);
});

afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

test("it installs without the toolchain, and brings the single file and the notices", () => {
  expect(existsSync(env.XDG_CACHE_HOME)).toBe(false);
  const packages = readdirSync(inside("node_modules")).filter((each) => !each.startsWith("."));
  expect(packages).toEqual(["@resvg", "trajlab", "valibot"]);
  const files = ["LICENSE", "dist/trajlab.html", "dist/lib/notices.txt", "dist/page/notices.txt"];
  expect(files.filter((file) => !existsSync(inside("node_modules/trajlab", file)))).toEqual([]);
});

test("trajlab run gives the checkout's result, and writes reports", async () => {
  const reports = ["docx", "html", "xlsx"].map((ending) => `--report out.${ending}`).join(" ");
  const printed = await run(`npx --no trajlab run visits.csv --method lcgm --degree 2 --k 1-2 --json ${reports}`);
  expect(JSON.parse(printed).fits.map((fit) => fit.logLik)).toEqual(logLiks);
  const word = readFileSync(inside("out.docx"));
  expect((await wordDocument(word)).text).toContain("60 subjects");
  expect(Object.keys(await filesIn(word)).join()).toMatch(/media\/\w+\.png/);
  expect(readFileSync(inside("out.html"), "utf8")).toContain("data:image/svg+xml");
  expect(Object.keys(await filesIn(readFileSync(inside("out.xlsx"))))).toContain("xl/workbook.xml");
});

test("trajlab serve gives a page that fits, and the single file", async () => {
  const server = spawn(inside("node_modules/.bin/trajlab"), ["serve", "--port", "0"], { cwd: tmpdir(), env });
  onTestFinished(() => void server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
  const page = await site.open({ address });
  await fitFile(page, "visits.csv", csv);
  expect([(await tableRows(page, "fits")).length, page.problems]).toEqual([6, []]);
  expect((await fetch(`${address}trajlab.html`, { method: "HEAD" })).status).toBe(200);
});

/** Checks the declarations too, with only the globals of that platform. */
const compile = (file, options) =>
  run(`"${resolve("node_modules/.bin/tsc")}" ${file} --strict --target es2022 ${options}`).catch(
    ({ stdout }) => stdout,
  );

test("the typed API compiles and runs in Node", async () => {
  const node = `--lib es2022 --types node --typeRoots "${resolve("node_modules/@types")}"`;
  expect(await compile("in-node.ts", `--module nodenext --outDir compiled ${node}`)).toBe("");
  expect(JSON.parse(await run("node compiled/in-node.js"))).toEqual(summary);
});

async function summaryFrom(server) {
  onTestFinished(() => server.close());
  const page = await site.open({ address: server.resolvedUrls.local[0] });
  await page.getByLabel("Visits").setInputFiles(inside("visits.csv"));
  const shown = JSON.parse(await page.locator("output").textContent());
  expect(page.problems).toEqual([]);
  await page.context().close();
  return shown;
}

const address = { host: "127.0.0.1", port: 0 };
const app = { root: folder, configFile: false, logLevel: "error", server: address, preview: address };

test("the typed API compiles and runs in a Vite app that has no configuration", async () => {
  expect(await compile("in-page.ts", "--module preserve --noEmit --lib es2022,dom")).toBe("");
  await build(app);
  expect(await summaryFrom(await preview(app))).toEqual(summary);
});

test("it runs under Vite's development server too", async () => {
  expect(await summaryFrom(await (await createServer(app)).listen())).toEqual(summary);
});
