// Compiles the core, and packs it with the worker script into one module that any bundler or runtime can load.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build as bundle, type Rolldown } from "vite";
import { build, projectRoot } from "./toolchain.ts";

const built = build("wasm");
const generated = join(projectRoot, "wasm", "generated");
mkdirSync(generated, { recursive: true });
for (const name of ["core.js", "core.d.ts"]) copyFileSync(join(built, name), join(generated, name));

const [worker] = (await bundle({
  configFile: false,
  logLevel: "error",
  // The module arrives compiled, so the glue has no file to locate.
  define: { "import.meta.url": '""' },
  build: {
    write: false,
    lib: { entry: join(projectRoot, "wasm", "pool", "worker.ts"), formats: ["iife"], name: "worker" },
  },
})) as Rolldown.RolldownOutput[];

writeFileSync(
  join(generated, "engine.js"),
  `export const workerScript = ${JSON.stringify(worker.output[0].code)};\n` +
    `export const wasmBase64 = "${readFileSync(join(built, "core.wasm"), "base64")}";\n`,
);
writeFileSync(join(generated, "engine.d.ts"), "export const workerScript: string;\nexport const wasmBase64: string;\n");
