// Figures without a browser.
import { changeDpiDataUrl } from "changedpi";
import { DOMParser } from "linkedom";
import { dotsPerInch } from "../../charts/export.ts";
import { svgText } from "../../charts/svg.ts";
import { printable, type Studio } from "./model.ts";

function text(svg: SVGSVGElement): string {
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return printable(svgText(svg));
}

async function png(svg: SVGSVGElement): Promise<Blob> {
  // A native library that sets text in the system's fonts. Bundlers must not follow it.
  const load = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const { renderAsync }: typeof import("@resvg/resvg-js") = load("@resvg/resvg-js");
  const image = await renderAsync(text(svg), { fitTo: { mode: "zoom", value: dotsPerInch / 96 }, logLevel: "off" });
  const address = changeDpiDataUrl(`data:image/png;base64,${image.asPng().toString("base64")}`, dotsPerInch);
  return new Blob([Buffer.from(address.split(",")[1], "base64")], { type: "image/png" });
}

// As XML, since an HTML document leaves "<" and "&" bare in attributes.
const document = new DOMParser().parseFromString("<svg></svg>", "image/svg+xml") as unknown as Document;

export const studio: Studio = { document, text, png };
