// npm run bench [-- suite ...] [--no-peers]: each file of suites/ default-exports a function that prints its tables.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { missingPeers, options } from "./harness.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "no-peers": { type: "boolean" } } });
options.peers = !values["no-peers"];
const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const unknown = positionals.filter((name) => !suites.includes(name));
if (unknown.length > 0) throw new Error(`No suite is called ${unknown.join(", ")}. The suites: ${suites.join(", ")}.`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of positionals.length > 0 ? positionals : suites) await (await import(`./suites/${name}.ts`)).default();
for (const [name, reason] of missingPeers) console.log(`\nCould not get or run ${name}: ${reason}`);
