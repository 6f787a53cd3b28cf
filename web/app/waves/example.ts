import type { MapSettings } from "../../maps/settings.ts";
import type { Example } from "../features.ts";

export default [
  {
    id: "london",
    order: 60,
    title: { en: "An epidemic over London", zh: "伦敦的一场流行" },
    summary: {
      en: "Daily cases in 33 boroughs, split into two waves, clustered and mapped.",
      zh: "33 个行政区的每日病例数：分解为两个波，聚类后绘制成地图。",
    },
    credit: {
      en: "Simulated data: no real cases. The boroughs' boundaries contain National Statistics and Ordnance Survey data © Crown copyright and database right 2015, under the Open Government Licence 3.0.",
      zh: "模拟数据，并非真实病例。行政区边界含有英国国家统计局和英国地形测量局的数据（© Crown copyright and database right 2015），依 Open Government Licence 3.0 使用。",
    },
    sketch: [
      "M2 37C14 37 14 20 21 20S28 37 42 37",
      "M22 37C34 37 34 4 40 4S46 37 56 37",
      "M30 37C44 37 44 17 51 17S58 31 62 34",
    ],
    load: async () => ({
      name: "london-simulated.csv",
      csv: (await import("./london.ts")).londonCsv(),
      recipe: {
        data: { id: "borough", time: "date", outcome: "cases" },
        model: { method: "waves", counts: "new" },
        k: [1, 2, 3],
        cluster: {
          series: "transmissibility",
          generationTime: 5.5,
          model: { method: "dtw", window: 4 },
          k: [2, 3, 4, 5],
        },
      },
      choices: {
        stored: {
          map: {
            source: "london",
            projection: "EPSG:27700",
          } satisfies MapSettings,
        },
      },
    }),
  },
] satisfies Example[];
