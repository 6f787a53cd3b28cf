// Writes the API's type declarations to dist/types. The compiler leaves out the engine's, which are generated.
import { execSync } from "node:child_process";
import { appendFileSync, cpSync, rmSync } from "node:fs";

// Inner modules name these browser types. Empty ones let a Node project compile without taking in the whole DOM.
const browserTypes = `
declare global {
  interface Document {}
  interface SVGSVGElement {}
  namespace WebAssembly {
    interface Module {}
  }
}
`;

rmSync("dist/types", { recursive: true, force: true });
execSync("tsc --project web/tsconfig.types.json", { stdio: "inherit" });
cpSync("wasm/generated/core.d.ts", "dist/types/wasm/generated/core.d.ts");
appendFileSync("dist/types/web/index.d.ts", browserTypes);
