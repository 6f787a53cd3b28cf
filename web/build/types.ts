// Writes the API's type declarations to dist/types. The compiler leaves out the engine's, which are generated.
import { execSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

rmSync("dist/types", { recursive: true, force: true });
execSync("tsc --project web/tsconfig.types.json", { stdio: "inherit" });
cpSync("wasm/generated/core.d.ts", "dist/types/wasm/generated/core.d.ts");
