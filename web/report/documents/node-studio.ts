// Figures without a browser.
import { parseHTML } from "linkedom";
import { svgText } from "../../charts/svg.ts";
import type { Studio } from "./model.ts";

const dotsPerInch = 300;

async function png(svg: SVGSVGElement): Promise<Blob> {
  // A native library that sets text in the system's fonts. Bundlers must not follow it.
  const load = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const { renderAsync }: typeof import("@resvg/resvg-js") = load("@resvg/resvg-js");
  const image = await renderAsync(svgText(svg), { fitTo: { mode: "zoom", value: dotsPerInch / 96 }, logLevel: "off" });
  return new Blob([image.asPng() as BufferSource], { type: "image/png" });
}

export const studio: Studio = { document: parseHTML("<!doctype html><html></html>").document, png };
