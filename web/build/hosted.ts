// dist/page: the page for a static host, with the service worker that keeps it for use offline.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import { noteModules, noticesFile } from "./notices.ts";
import { hostedSources, withPolicy } from "./policy.ts";

const hosted: Plugin = {
  name: "hosted",
  apply: "build",
  enforce: "post",
  transformIndexHtml: (html) => withPolicy(html, hostedSources),
  generateBundle: {
    order: "post",
    async handler(_, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      // The page names its entry script, whose name is a hash of all the others.
      const page = bundle["index.html"] as Rolldown.OutputAsset;
      const revision = createHash("sha256").update(page.source).digest("hex");
      const [worker] = (await build({
        configFile: false,
        logLevel: "warn",
        plugins: [noteModules()],
        define: { release: JSON.stringify({ assets, revision }), "process.env.NODE_ENV": '"production"' },
        build: {
          write: false,
          lib: { entry: join(import.meta.dirname, "../app/offline/service-worker.ts"), formats: ["iife"], name: "sw" },
        },
      })) as Rolldown.RolldownOutput[];
      this.emitFile({ type: "asset", fileName: "service-worker.js", source: worker.output[0].code });
    },
  },
};

export const hostedPlugins = [hosted, noticesFile()];
