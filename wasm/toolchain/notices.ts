// What is compiled into the engine besides Trajlab's own code.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { emscripten, projectRoot, versionOf } from "./toolchain.ts";

export interface ThirdParty {
  name: string;
  licence: string;
  /** Where its source is. */
  address: string;
  text: string;
}

// Conda installs Eigen's and Boost's headers without their licences.
const kept = (licence: string) => readFileSync(join(projectRoot, "wasm/toolchain/licences", `${licence}.txt`), "utf8");

const runtime = (name: string, licence: string, file: string): ThirdParty => ({
  name,
  licence,
  address: `https://github.com/emscripten-core/emscripten/tree/${versionOf("emscripten")}`,
  text: readFileSync(join(emscripten, file), "utf8"),
});

const llvm = "Apache-2.0 WITH LLVM-exception";

export const engineParts: ThirdParty[] = [
  {
    name: `Eigen ${versionOf("eigen")}, unmodified`,
    licence: "MPL-2.0",
    address: `https://gitlab.com/libeigen/eigen/-/tree/${versionOf("eigen")}`,
    text: kept("MPL-2.0"),
  },
  {
    name: `Boost ${versionOf("libboost-headers")}`,
    licence: "BSL-1.0",
    address: "https://www.boost.org",
    text: kept("BSL-1.0"),
  },
  runtime(`Emscripten ${versionOf("emscripten")}, its runtime and embind`, "MIT OR NCSA", "LICENSE"),
  runtime("musl", "MIT", "system/lib/libc/musl/COPYRIGHT"),
  runtime("libc++", llvm, "system/lib/libcxx/LICENSE.TXT"),
  runtime("libc++abi", llvm, "system/lib/libcxxabi/LICENSE.TXT"),
  runtime("libunwind", llvm, "system/lib/libunwind/LICENSE.TXT"),
  runtime("compiler-rt", llvm, "system/lib/compiler-rt/LICENSE.TXT"),
];
