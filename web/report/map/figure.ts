import * as v from "valibot";
import { mapChart } from "../../charts/map/map.ts";
import { atlases } from "../../maps/atlases.ts";
import { layOut } from "../../maps/lay-out.ts";
import { type MapSettings, projectionNames } from "../../maps/settings.ts";
import type { FigureSpec, Showing } from "../presenter.ts";
import { type Measure, measuresOf } from "./measures.ts";

// They may come from a project file. A fault in the boundaries themselves shows as an error in place of the map.
const storedSettings = v.object({
  source: v.union([v.picklist(Object.keys(atlases)), v.object({ name: v.string(), layers: v.instance(Array) })]),
  credit: v.optional(v.string()),
  column: v.optional(v.object({ name: v.string(), values: v.array(v.tuple([v.string(), v.number()])) })),
});

export const mapSettingsOf = ({ choices: { stored } }: Showing) =>
  v.is(storedSettings, stored?.map) ? (stored?.map as MapSettings) : undefined;

export const usualCredit = ({ source }: MapSettings): string =>
  typeof source === "string" ? atlases[source].credit : source.name;

export function chosenMeasure(showing: Showing, settings: MapSettings): Measure | undefined {
  const measures = measuresOf(showing, settings);
  return measures.find(({ id }) => id === settings.measure) ?? measures[0];
}

export function mapFigure({ result }: Showing, settings: MapSettings, measure: Measure): FigureSpec {
  return {
    id: "map",
    title: { en: "Map", zh: "地图" },
    explanation: {
      en: "Each region has the colour of its series. Classes keep the colours of the charts; numbers are cut into up to six shades of about as many regions each.",
      zh: "每个区域按其序列着色。类别的颜色与其他图形一致；数值最多分为六个色阶，各色阶的区域数大致相同。",
    },
    async draw(options) {
      const { language } = options;
      const map = await layOut(settings, result.ids);
      const source = { en: "Boundaries: ", zh: "边界数据：" }[language] + (settings.credit || usualCredit(settings));
      const credit = [source, ...(map.projection ? [projectionNames[map.projection][language]] : [])].join(" · ");
      return mapChart({ map, colouring: measure.colour(options), title: measure.title[language], credit }, options);
    },
  };
}
