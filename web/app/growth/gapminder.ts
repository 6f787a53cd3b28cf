// Free data from Gapminder.org, CC BY 4.0, as the vega-datasets package has it. The package exports no data files.
import records from "../../../node_modules/vega-datasets/data/gapminder.json";
import { toCsv } from "../../table/write.ts";

export const gapminderCsv = (): string =>
  toCsv([
    ["country", "year", "life_expectancy", "fertility", "population"],
    ...records.map(({ country, year, life_expect, fertility, pop }) => [country, year, life_expect, fertility, pop]),
  ]);
