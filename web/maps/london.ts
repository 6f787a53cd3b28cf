import atlas from "../../node_modules/vega-datasets/data/londonBoroughs.json?raw";
import type { Boundaries } from "./boundaries.ts";
import { layersOf } from "./layers.ts";

export default { name: "london", layers: layersOf("london", JSON.parse(atlas)) } satisfies Boundaries;
