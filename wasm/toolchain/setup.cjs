// Checks Node and installs the locked packages. It runs before anything is installed, so it keeps to old JavaScript.
const [major, minor] = process.versions.node.split(".").map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Building Trajlab needs Node 20.19+ or 22.12+, and this is ${process.version}: get one from https://nodejs.org.`,
  );
  process.exit(1);
}

const { spawnSync } = require("node:child_process");

// The flags overrule what an outer "npm install --global" or NODE_ENV=production hands down.
const npm = (command, stdio) => spawnSync(`npm ${command} --include=dev --global=false`, { shell: true, stdio }).status;

// Without --ignore-scripts, "npm ci" would run "prepare", and so come back here.
if (npm("ls --depth=0", "ignore") !== 0 && npm("ci --ignore-scripts", "inherit") !== 0) process.exit(1);
