// The notices of a build, from the modules that went into it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { group } from "d3-array";
import type { Plugin } from "vite";
import { engineParts, type ThirdParty } from "../../wasm/toolchain/notices.ts";
import { projectRoot } from "../../wasm/toolchain/toolchain.ts";
import { datasets } from "./datasets.ts";

// Its files come from many owners, each under their own terms, and none of its code is bundled.
const collection = "vega-datasets";

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** A published package may have its dependencies built in, where no bundler sees them. */
function dependenciesOf(folders: Set<string>): string[] {
  const all = new Set(folders);
  for (const folder of all)
    for (const name of Object.keys(manifestIn(folder).dependencies ?? {})) {
      const places = createRequire(join(folder, "package.json")).resolve.paths(`${name}/`) ?? [];
      const found = places.map((place) => join(place, name)).find(existsSync);
      if (found && !name.startsWith("@types/")) all.add(found);
    }
  return [...all].slice(folders.size).sort();
}

function libraryIn(folder: string): ThirdParty {
  const { name, version, license, author } = manifestIn(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const stated = `By ${author?.name ?? author ?? "its authors"}. The package has no licence file, and names these terms:
https://spdx.org/licenses/${license}.html`;
  return {
    name: `${name} ${version}`,
    licence: license,
    address: `https://www.npmjs.com/package/${name}/v/${version}`,
    text: files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n\n") || stated,
  };
}

/** Parts with the same text share one copy of it. */
function section(title: string, parts: ThirdParty[]): string {
  const byText = group(parts, ({ text }) => text.replaceAll("\r", "").trim());
  const entries = [...byText].map(([text, same]) => {
    const heads = same.map(({ name, licence, address }) => `${name} (${licence})\n<${address}>`);
    return `${heads.join("\n")}\n\n${text}`;
  });
  return `${"=".repeat(80)}\n${title}\n${"=".repeat(80)}\n\n${entries.join(`\n\n${"-".repeat(80)}\n\n`)}`;
}

export function noticesFor(modules: Iterable<string>): string {
  const folders = new Set<string>();
  const data = new Set<ThirdParty>();
  for (const id of [...modules].sort()) {
    const [, root, name, file] = /^([^\0]*\/node_modules\/)((?:@[^/]+\/)?[^/]+)([^?]*)/.exec(id) ?? [];
    if (!name) continue;
    if (name + file in datasets) data.add(datasets[name + file]);
    else if (name === collection) throw new Error(`${name + file} is bundled: credit it in web/build/datasets.ts.`);
    if (name !== collection) folders.add(join(root, name));
  }
  const own = readFileSync(join(projectRoot, "LICENSE"), "utf8").trim();
  return [
    "Trajlab: licence and third-party notices",
    own,
    "This build includes the following works, each under its own terms.",
    section("Data", [...data]),
    section("Compiled into the engine", engineParts),
    section("JavaScript libraries", [...folders].map(libraryIn)),
    section("Their dependencies, which they may have built in", dependenciesOf(folders).map(libraryIn)),
  ].join("\n\n");
}

const bundled = new Set<string>();

/** Notes a bundle's modules. Workers are bundled apart, so each needs it too. */
export const noteModules = (): Plugin => ({
  name: "note-modules",
  renderChunk(_, { moduleIds }) {
    for (const id of moduleIds) bundled.add(id.replaceAll("\\", "/"));
  },
});

export const notices = (): string => noticesFor(bundled);

/** The byte order mark tells a browser the encoding, which a static host does not. */
export const noticesFile = (): Plugin => ({
  name: "notices-file",
  enforce: "post",
  generateBundle: {
    order: "post",
    handler() {
      this.emitFile({ type: "asset", fileName: "notices.txt", source: `\ufeff${notices()}\n` });
    },
  },
});
