// Reads the time to an event, and whether it happened.
import type { Args } from "../core-types.ts";
import { Refusal } from "../errors.ts";
import { folded } from "../study/table.ts";
import { listOf, type Notice } from "../text.ts";
import type { Columns } from "./columns.ts";
import type { SurvivalSpec } from "./recipe.ts";

const meanings = {
  happened: /^(?:dead|died|death|deceased|event|死亡|发生)$/,
  censored: /^(?:alive|living|censor|censored|存活|生存|删失|未发生)$/,
  yes: /^(?:1|true|t|yes|y|是|有)$/,
  no: /^(?:0|false|f|no|n|否|无)$/,
};
// Under such a name, a yes may well mean that the event did not happen.
const reversing = /cens|cnsr|alive|surviv|free|删失|截尾|存活|生存/;

/** The levels that mean an event, where the coding leaves no doubt. 1 and 2 leave some: programs read them both ways. */
export function evidentEvents(column: string, levels: string[]): string[] | undefined {
  const { happened, censored, yes, no } = meanings;
  const [events, others] = reversing.test(folded(column))
    ? [[happened], [censored]]
    : [
        [happened, yes],
        [censored, no],
      ];
  const among = (patterns: RegExp[]) => levels.filter((level) => patterns.some((one) => one.test(folded(level))));
  return among([...events, ...others]).length === levels.length ? among(events) : undefined;
}

function eventLevels(levels: string[], { event, eventValue }: SurvivalSpec): string[] {
  const named = listOf(levels.map((level) => `"${level}"`));
  const events =
    eventValue === undefined
      ? evidentEvents(event, levels)
      : levels.filter((level) => folded(level) === folded(String(eventValue)));
  if (!events)
    throw new Refusal("event-coding", {
      en: `Column "${event}" holds ${named.en}. Say which value means that the event happened (after.survival.eventValue).`,
      zh: `“${event}”列的取值为 ${named.zh}。请指定哪个值表示事件发生（after.survival.eventValue）。`,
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
  eventValues: string[];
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
    eventValues: events,
    notices: evidentEvents(spec.event, levels) || levels.length <= 2 ? [] : [causeSpecific],
  };
}
