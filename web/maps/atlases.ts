// The built-in boundaries, each loaded when it is first needed.
import type { Text } from "../../wasm/text.ts";
import type { Boundaries } from "./boundaries.ts";

interface Atlas {
  title: Text;
  credit: string;
  load(): Promise<{ default: Boundaries }>;
}

export const atlases = {
  world: {
    title: { en: "World countries", zh: "世界各国和地区" },
    credit: "Natural Earth (public domain)",
    load: () => import("./world.ts"),
  },
  london: {
    title: { en: "London boroughs", zh: "伦敦各行政区" },
    credit: "Contains National Statistics and Ordnance Survey data © Crown copyright and database right 2015 (OGL 3.0)",
    load: () => import("./london.ts"),
  },
} satisfies Record<string, Atlas>;

export type AtlasName = keyof typeof atlases;
