// The API and the command line, with every dependency bundled.
import { builtinModules } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { noteModules, noticesFile } from "./build/notices.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  plugins: [noteModules(), noticesFile()],
  resolve: { alias: { "../zip/zipToArrayBuffer.js": here("report/documents/zip-in-place.ts") } },
  build: {
    target: "es2023",
    outDir: here("../dist/lib"),
    emptyOutDir: true,
    minify: false,
    reportCompressedSize: false,
    lib: { entry: { index: here("index.ts"), cli: here("cli/main.ts") }, formats: ["es"] },
    rolldownOptions: { external: [/^node:/, ...builtinModules], output: { chunkFileNames: "parts/[name]-[hash].js" } },
  },
});
