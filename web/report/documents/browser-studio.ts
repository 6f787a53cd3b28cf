import { pngBlob } from "../../charts/export.ts";
import { svgText } from "../../charts/svg.ts";
import type { Studio } from "./model.ts";

export const studio: Studio = { document, text: svgText, png: pngBlob };
