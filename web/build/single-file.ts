// dist/trajlab.html: the whole page in one file. The hosted page offers a copy of it.
import { createHash } from "node:crypto";
import type { Plugin, Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { notices } from "./notices.ts";
import { withoutPayloads } from "./payloads.ts";
import { fileSources, withPolicy } from "./policy.ts";

// WebKitGTK's parser takes time by the square of an element's length: 15 seconds for the whole script. So the file
// holds each script in pieces, and this joins those of the main one.
const joiner = `
const pieces = [...document.querySelectorAll("script[data-piece=main]")];
const text = pieces.map((piece) => piece.text).join("");
for (const piece of pieces) piece.remove();
document.head.append(Object.assign(document.createElement("script"), { type: "module", text }));
`;

function inPieces(script: string, name: string | number): string {
  const pieces = script.match(/.{1,50000}/gsu) as string[];
  return pieces.map((piece) => `<script type="text/plain" data-piece="${name}">${piece}</script>`).join("");
}

const hashOf = (script: string): string => createHash("sha256").update(script).digest("base64");

const seal: Plugin = {
  name: "seal",
  enforce: "post",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const html = String((bundle["index.html"] as Rolldown.OutputAsset).source);
      delete bundle["index.html"];
      const [element, script] = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html) as RegExpExecArray;
      const { main, payloads } = withoutPayloads(script);
      const held = payloads.map(inPieces).join("") + inPieces(main, "main");
      const page = withPolicy(
        html.replace(element, () => `${held}<script type="module">${joiner}</script>`),
        fileSources([joiner, main, ...payloads].map(hashOf)),
      );
      // The script has "</body>" in its strings.
      const end = page.lastIndexOf("</body>");
      const text = notices().replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      const source = `${page.slice(0, end)}<template id="notices">${text}</template>${page.slice(end)}`;
      for (const fileName of ["trajlab.html", "page/trajlab.html"]) this.emitFile({ type: "asset", fileName, source });
    },
  },
};

export const singleFilePlugins = [viteSingleFile(), seal];
