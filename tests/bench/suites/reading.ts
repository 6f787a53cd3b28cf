// Reading a file and arranging it by subject, up to five million rows. Each size runs in a process of its own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inSeconds, printTable } from "../harness.ts";
import { generator, workload } from "../workloads.ts";

const library = new URL("../../../dist/lib/index.js", import.meta.url).href;

const script = `
  import { readFileSync } from "node:fs";
  import { buildStudy, guessData, readTable } from ${JSON.stringify(library)};
  const bytes = readFileSync(process.argv[1]);
  const start = performance.now();
  const table = await readTable(bytes);
  const read = performance.now();
  const { rows } = await buildStudy(table, guessData(table));
  const [reading, arranging] = [(read - start) / 1000, (performance.now() - read) / 1000];
  console.log(JSON.stringify({ rows: rows.length, bytes: bytes.length, reading, arranging, peak: process.resourceUsage().maxRSS }));`;

function shuffled(csv) {
  const [header, ...rows] = csv.trimEnd().split("\n");
  const { uniform } = generator(1);
  for (let at = rows.length - 1; at > 0; at--) {
    const other = Math.floor(uniform() * (at + 1));
    [rows[at], rows[other]] = [rows[other], rows[at]];
  }
  return `${header}\n${rows.join("\n")}`;
}

const files = {
  "cohort 7000": () => workload("cohort 7000"),
  "cohort 70000": () => workload("cohort 70000"),
  "cohort 700000": () => workload("cohort 700000"),
  "cohort 70000, rows shuffled": () => shuffled(workload("cohort 70000")),
  "cohort 70000, semicolons and decimal commas": () =>
    workload("cohort 70000").replaceAll(",", ";").replaceAll(".", ","),
};

export default function reading() {
  const folder = mkdtempSync(join(tmpdir(), "trajlab-bench-"));
  const path = join(folder, "data.csv");
  try {
    const rows = Object.entries(files).map(([file, make]) => {
      writeFileSync(path, make());
      const run = JSON.parse(
        execFileSync(process.execPath, ["--input-type=module", "--eval", script, path], { encoding: "utf8" }),
      );
      return {
        file,
        rows: run.rows.toLocaleString("en"),
        size: `${(run.bytes / 1e6).toFixed(1)} MB`,
        reading: inSeconds(run.reading),
        "guessing and arranging": inSeconds(run.arranging),
        "peak memory": `${Math.round(run.peak / 1000)} MB`,
      };
    });
    printTable("Reading a CSV, from a cold start", rows);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
