import { pngBlob } from "../../charts/export.ts";
import type { Studio } from "./model.ts";

export const studio: Studio = { document, png: pngBlob };
