// The built-in countries, which answer to their names in English and Chinese and to their ISO 3166-1 codes.

import { group } from "d3-array";
import codes from "i18n-iso-countries/codes.json";
import english from "i18n-iso-countries/langs/en.json";
import chinese from "i18n-iso-countries/langs/zh.json";
import atlas from "world-atlas/countries-50m.json?raw";
import type { Boundaries } from "./boundaries.ts";
import { layersOf } from "./layers.ts";

// As Gapminder, the World Bank, the UN and the WHO write them.
const otherNames: Record<string, string[]> = {
  BO: ["Bolivia (Plurinational State of)"],
  BS: ["Bahamas, The"],
  CD: ["Congo, Dem. Rep.", "DR Congo", "Democratic Republic of Congo", "Congo (Kinshasa)", "刚果民主共和国"],
  CG: ["Congo, Rep.", "Congo (Brazzaville)", "刚果共和国"],
  EG: ["Egypt, Arab Rep."],
  FM: ["Micronesia, Fed. Sts."],
  GB: ["United Kingdom of Great Britain and Northern Ireland"],
  GM: ["Gambia, The"],
  HK: ["Hong Kong, China", "Hong Kong SAR, China", "中国香港"],
  IR: ["Iran, Islamic Rep.", "Iran (Islamic Republic of)"],
  KG: ["Kyrgyz Republic"],
  KN: ["St. Kitts and Nevis"],
  KP: ["Korea, Dem. Rep.", "Korea, Dem. People's Rep.", "Democratic People's Republic of Korea"],
  KR: ["Korea, Rep.", "Korea, South"],
  LA: ["Lao PDR", "Lao"],
  LC: ["St. Lucia"],
  MD: ["Republic of Moldova"],
  MM: ["Burma"],
  MO: ["Macao, China", "Macao SAR, China", "Macau", "中国澳门"],
  NL: ["Netherlands (Kingdom of the)"],
  PS: ["West Bank and Gaza"],
  SK: ["Slovak Republic"],
  SZ: ["Swaziland"],
  TL: ["East Timor"],
  TW: ["Taiwan, China", "中国台湾", "台湾"],
  VC: ["St. Vincent and the Grenadines"],
  VE: ["Venezuela, RB", "Venezuela (Bolivarian Republic of)"],
  VN: ["Viet Nam"],
  YE: ["Yemen, Rep."],
};

type Names = Record<string, string | string[]>;

function namesOf(name: string, numeric: unknown): string[] {
  const [two, three, digits] = codes.find((code) => (name === "Kosovo" ? code[0] === "XK" : code[2] === numeric)) ?? [];
  if (!two) return [name];
  const listed = [english, chinese].flatMap(({ countries }) => (countries as Names)[two] ?? []);
  // ISO's short name "Congo" is the republic's alone.
  const own = listed.filter((other) => two !== "CD" || other !== "Congo");
  return [name, ...own, ...(otherNames[two] ?? []), two, three, digits, ...(two === "XK" ? ["XKX"] : [])];
}

const [countries] = layersOf("world", JSON.parse(atlas));
// A dependency that shares its country's code is drawn as a part of it.
const parts = group(countries.regions, ({ properties }) => properties.id ?? properties.name);
const regions = [...parts.values()].map((same) => {
  const { name, id } = same[0].properties;
  return { properties: { name: namesOf(name as string, id) }, polygons: same.flatMap(({ polygons }) => polygons) };
});

export default { name: "world", layers: [{ ...countries, regions }] } satisfies Boundaries;
