// The methods text on the data.
import { median } from "d3-array";
import { methodOf } from "../../../../wasm/methods.ts";
import { dateAt } from "../../../../wasm/study/dates.ts";
import type { Coding } from "../../../../wasm/study/study.ts";
import type { Text } from "../../../../wasm/text.ts";
import { extentOf } from "../../../charts/lines.ts";
import type { Showing } from "../../presenter.ts";
import { visitCounts } from "../../schedule.ts";
import { allOf, count, counted, namesOf, plain, quoted, sentences } from "./phrases.ts";

export const timeText = ({ time: { origin } }: Coding, time: number): string =>
  origin !== undefined && Number.isInteger(time) ? dateAt(origin, time) : plain(time);

export function timeWords({ result: { coding, recipe }, study }: Showing): Text {
  const { name, origin } = coding.time;
  const [from, to] = study ? extentOf(study.panel.time).map(plain) : [];
  const labels = allOf(Object.entries(recipe.data.times ?? {}).map(([label, time]) => `${quoted(label).en} = ${time}`));
  const source = recipe.data.wide
    ? { en: "Time was set for each column of measurements", zh: "时间按各测量列分别指定" }
    : { en: `Time was the variable ${quoted(name).en}`, zh: `以${quoted(name).zh}为时间变量` };
  const zero = recipe.data.fromFirstVisit
    ? { en: ", counted from each subject's first visit", zh: "，自各个体的首次随访起算" }
    : origin === undefined
      ? { en: "", zh: "" }
      : { en: `, in days since ${origin.slice(0, 10)}`, zh: `，以距 ${origin.slice(0, 10)} 的天数计` };
  return sentences(
    study
      ? {
          en: `${source.en}${zero.en}, and ran from ${from} to ${to}.`,
          zh: `${source.zh}${zero.zh}，范围为 ${from}～${to}。`,
        }
      : { en: `${source.en}${zero.en}.`, zh: `${source.zh}${zero.zh}。` },
    labels.en !== "" && { en: `Its labels were coded as ${labels.en}.`, zh: `时间标签的赋值为 ${labels.zh}。` },
  );
}

const repeatWords = {
  average: { en: "were averaged", zh: "取其平均值" },
  add: { en: "were added", zh: "取其总和" },
  last: { en: "were replaced by the last of them", zh: "仅保留最后一条" },
};

export function dataWords(showing: Showing): Text {
  const { result, study } = showing;
  const { subjects, observations, excluded, coding } = result;
  const { minVisits = 1, missing = [], missingIn = {}, repeats } = result.recipe.data;
  const outcomes = namesOf(coding.outcomes.map(({ name }) => name));
  const visits = study && visitCounts(study.panel);
  const [least, most] = visits ? extentOf(visits) : [];
  const each =
    !visits || subjects === 1
      ? { en: "", zh: "" }
      : least === most
        ? { en: ` (${least} each)`, zh: `（每个个体 ${least} 次）` }
        : {
            en: ` (median ${median(visits)} each, range ${least} to ${most})`,
            zh: `（每个个体的中位数为 ${median(visits)} 次，范围 ${least}～${most} 次）`,
          };
  const codes = allOf([...new Set([...missing, ...Object.values(missingIn).flat()].map(String))].map(quoted));
  const waves = result.recipe.model.method === "waves";
  const units = waves ? counted(subjects, "series", "series") : counted(subjects, "subject");
  const merged = repeats && methodOf(result.recipe).needs(result.recipe).onePerTime && repeatWords[repeats];
  return sentences(
    {
      en: `The analysis included ${units} with ${counted(observations, "observation")} of ${outcomes.en}${each.en}.`,
      zh: `分析共纳入 ${count(subjects)} ${waves ? "条序列" : "个个体"}，含${outcomes.zh}的 ${count(observations)} 次观测${each.zh}。`,
    },
    minVisits > 1 && {
      en: `Inclusion required at least ${minVisits} visits.`,
      zh: `纳入条件为至少有 ${minVisits} 次随访。`,
    },
    excluded.length > 0 && {
      en: `Another ${count(excluded.length)} ${excluded.length === 1 ? "was" : "were"} excluded.`,
      zh: `另有 ${count(excluded.length)} 个被排除。`,
    },
    timeWords(showing),
    codes.en !== "" && { en: `Entries of ${codes.en} were read as missing.`, zh: `取值${codes.zh}视为缺失。` },
    merged && {
      en: `Where a subject had several values at one time, they ${merged.en}.`,
      zh: `同一个体在同一时间有多个值时，${merged.zh}。`,
    },
  );
}
