// Pinned conda-forge environments, each made once in the user's cache folder.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "trajlab");

function stop(line: string): never {
  console.error(line);
  process.exit(1);
}

/** Runs a program in the foreground, and ends this one if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (status !== 0) stop(`${program} failed: ${error?.message ?? `exit code ${status}`}`);
}

const isOnPath = (program: string): boolean => spawnSync(program, ["--version"]).status === 0;

/** The folder of an environment with these packages. Throws if it cannot be made. */
export function condaPrefix(name: string, packages: string[]): string {
  const pins = packages.join("\n");
  const prefix = join(cacheFolder, `${name}-${createHash("sha256").update(pins).digest("hex").slice(0, 8)}`);
  const completed = join(prefix, "trajlab-packages.txt");
  if (existsSync(completed)) return prefix;

  const client =
    ["micromamba", "mamba", "conda"].find(isOnPath) ??
    stop("Building Trajlab needs a conda client: get micromamba from https://mamba.readthedocs.io and put it on PATH.");
  console.error(`Installing ${packages.join(", ")} into ${prefix} (once).`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(cacheFolder, { recursive: true });
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  if (spawnSync(client, [...args, ...packages], { stdio: ["ignore", 2, 2] }).status !== 0)
    throw new Error(`${client} could not install ${packages.join(", ")} from conda-forge.`);
  writeFileSync(completed, pins);
  return prefix;
}
