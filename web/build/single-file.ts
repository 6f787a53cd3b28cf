// dist/trajlab.html: the whole page in one file. The hosted page offers a copy of it.
import { createHash } from "node:crypto";
import type { Plugin, Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { notices } from "./notices.ts";
import { fileSources, withPolicy } from "./policy.ts";

const seal: Plugin = {
  name: "seal",
  enforce: "post",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const html = String((bundle["index.html"] as Rolldown.OutputAsset).source);
      delete bundle["index.html"];
      const [, script] = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html) as RegExpExecArray;
      const page = withPolicy(html, fileSources(createHash("sha256").update(script).digest("base64")));
      // The script has "</body>" in its strings.
      const end = page.lastIndexOf("</body>");
      const text = notices().replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      const source = `${page.slice(0, end)}<template id="notices">${text}</template>${page.slice(end)}`;
      for (const fileName of ["trajlab.html", "page/trajlab.html"]) this.emitFile({ type: "asset", fileName, source });
    },
  },
};

export const singleFilePlugins = [viteSingleFile(), seal];
