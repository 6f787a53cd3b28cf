// The credit that each bundled data file asks for, by its path in node_modules.
import type { ThirdParty } from "../../wasm/toolchain/notices.ts";

const london = {
  licence: "OGL-UK-3.0",
  address: "https://data.london.gov.uk/dataset/statistical-gis-boundary-files-for-london-20od9/",
  text: `Contains National Statistics data © Crown copyright and database right 2015.
Contains Ordnance Survey data © Crown copyright and database right 2015.
Licensed under the Open Government Licence v3.0: https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/
From the London Datastore, as reprojected and simplified by the vega-datasets package.`,
};

export const datasets: Record<string, ThirdParty> = {
  "vega-datasets/data/gapminder.json": {
    name: "Gapminder life expectancy, fertility and population",
    licence: "CC-BY-4.0",
    address: "https://www.gapminder.org/free-material/",
    text: `Free data from Gapminder.org, under CC BY 4.0: https://creativecommons.org/licenses/by/4.0/
The countries and years are the vega-datasets package's selection. Trajlab renames the columns and leaves one out.`,
  },
  "vega-datasets/data/londonBoroughs.json": { name: "London boroughs: boundaries", ...london },
  "vega-datasets/data/londonCentroids.json": { name: "London boroughs: names and centres", ...london },
  "world-atlas/countries-50m.json": {
    name: "Natural Earth: country boundaries",
    licence: "public domain",
    address: "https://www.naturalearthdata.com",
    text: "Made with Natural Earth, as converted to TopoJSON by the world-atlas package.",
  },
};
