// A chart as a file. PNG needs a browser.
import { changeDpiBlob } from "changedpi";
import { svgText } from "./svg.ts";

export const dotsPerInch = 300;

export const svgBlob = (svg: SVGSVGElement): Blob => new Blob([svgText(svg)], { type: "image/svg+xml" });

/** At 300 dpi, where a CSS pixel is 1/96 inch. */
export async function pngBlob(svg: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const [width, height] = [image.width, image.height].map((side) => Math.round((side * dotsPerInch) / 96));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return changeDpiBlob(await canvas.convertToBlob(), dotsPerInch);
}
