// Reads the time to an event, and whether it happened.
import type { Args } from "../core-types.ts";
import { Refusal } from "../errors.ts";
import { folded } from "../study/table.ts";
import { listOf, type Notice } from "../text.ts";
import type { Columns } from "./columns.ts";
import type { SurvivalSpec } from "./recipe.ts";

const happened = /^(?:1|true|t|yes|y|dead|died|death|deceased|event|是|有|死亡|发生)$/;
const censored = /^(?:0|false|f|no|n|alive|living|censor|censored|否|无|存活|生存|删失|未发生)$/;

/** The levels that mean an event, where the coding leaves no doubt. 1 and 2 do: programs read them both ways. */
export function evidentEvents(levels: string[]): string[] | undefined {
  const plain = levels.every((level) => happened.test(folded(level)) || censored.test(folded(level)));
  return plain ? levels.filter((level) => happened.test(folded(level))) : undefined;
}

function eventLevels(levels: string[], { event, eventValue }: SurvivalSpec): string[] {
  const named = listOf(levels.map((level) => `"${level}"`));
  const events =
    eventValue === undefined
      ? evidentEvents(levels)
      : levels.filter((level) => folded(level) === folded(String(eventValue)));
  if (!events)
    throw new Refusal("event-coding", {
      en: `Column "${event}" holds ${named.en}. Say which value means that the event happened (after.survival.eventValue), or code it as 1 for the event and 0 for censoring.`,
      zh: `“${event}”列的取值为 ${named.zh}。请指定哪个值表示事件发生（after.survival.eventValue），或以 1 表示事件、0 表示删失。`,
    });
  if (eventValue !== undefined && events.length === 0)
    throw new Refusal("unknown-category", {
      en: `No analysed subject has "${eventValue}" in column "${event}". Choose the event from ${named.en}.`,
      zh: `纳入分析的个体中，“${event}”列没有“${eventValue}”。请从 ${named.zh} 中选择表示事件的值。`,
    });
  return events;
}

export interface FollowUp {
  followUp: Args<"kaplanMeier">[1];
  notices: Notice[];
}

export async function readFollowUp(columns: Columns, spec: SurvivalSpec): Promise<FollowUp> {
  const time = await columns.raw(spec.time);
  if (time.levels)
    throw new Refusal("not-a-number", {
      en: `Column "${spec.time}" holds categories, such as "${time.levels.at(-1)}". Choose a column that gives the length of follow-up as a number.`,
      zh: `“${spec.time}”列是分类变量（如“${time.levels.at(-1)}”）。请选择以数字表示随访时长的列。`,
    });
  const negative = time.values.findIndex((value) => value < 0);
  if (negative >= 0)
    throw new Refusal("negative-follow-up", {
      en: `Subject ${columns.ids[negative]} has a follow-up of ${time.values[negative]} in column "${spec.time}". Correct it, or leave it empty for subjects whose follow-up ended within the trajectory window.`,
      zh: `个体 ${columns.ids[negative]} 在“${spec.time}”列的随访时长为 ${time.values[negative]}。请更正；若随访在轨迹观察期内即已结束，请将其留空。`,
    });

  const { values, levels = [] } = await columns.raw(spec.event, true);
  const events = eventLevels(levels, spec);
  const coded = levels.map((level) => Number(events.includes(level)));
  const others = listOf(levels.filter((level) => !events.includes(level)).map((level) => `"${level}"`));
  const causeSpecific = {
    code: "other-events-censored",
    en: `${others.en} in column "${spec.event}" count as censored. If one is a competing event, the hazard ratios are cause-specific, and the curves overstate the risk.`,
    zh: `“${spec.event}”列中的 ${others.zh} 均按删失处理。若其中有竞争事件，则风险比为原因别风险比，生存曲线会高估风险。`,
  };
  return {
    followUp: { time: time.values, event: values.map((level) => coded[level] ?? Number.NaN) },
    notices: evidentEvents(levels) || levels.length <= 2 ? [] : [causeSpecific],
  };
}
