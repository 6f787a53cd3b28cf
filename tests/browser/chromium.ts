// Finds the browser for the tests and the benchmarks.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

function found() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return (
    process.env.TRAJLAB_CHROME ||
    [...onPath, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"].find(existsSync)
  );
}

/** Chrome or Chromium, from TRAJLAB_CHROME or the PATH. Where there is none, root on Debian gets Debian's. */
export function chromiumPath() {
  if (!found() && process.getuid?.() === 0 && existsSync("/etc/debian_version"))
    spawnSync("apt-get update -qq && apt-get install -qqy --no-install-recommends chromium", {
      shell: true,
      stdio: "inherit",
    });
  const path = found();
  if (!path || !existsSync(path))
    throw new Error(
      'The browser tests need Chrome or Chromium: install one (on Debian, "sudo apt install chromium"), or set TRAJLAB_CHROME to its path.',
    );
  return path;
}

/** Vitest's global set-up, so that an install happens once and outside any test's time limit. */
export function setup() {
  chromiumPath();
}
