// Which variables go into which analysis, and how each is read.
import { evidentEvents } from "../../../wasm/after/follow-up.ts";
import type { AfterSpec, SurvivalSpec } from "../../../wasm/after/recipe.ts";
import { followUpReminder } from "../../report/after/words.ts";
import type { Words } from "../../report/table.ts";
import { t } from "../preferences.ts";
import { Fold } from "../ui/Card.tsx";
import { CheckList, type Options, Select } from "../ui/fields.tsx";
import { Notice } from "../ui/Notice.tsx";
import type { Offered } from "./offered.ts";

/** An `after` whose survival part may be half chosen. */
export type Draft = Omit<AfterSpec, "survival" | "k"> & { survival: Partial<SurvivalSpec> & { adjust: string[] } };

interface FormProps {
  draft: Draft;
  columns: Offered[];
  change(part: Partial<Draft>): void;
}

const optionsOf = (columns: Offered[]): Options<string> => columns.map(({ name }) => [name, name]);
const unchosen = (label: Words): Options<string | undefined> => [[undefined, label]];

function SurvivalFields({ draft: { survival }, columns, change }: FormProps) {
  const set = (part: Partial<SurvivalSpec>) => change({ survival: { ...survival, ...part } });
  const { time, event, eventValue, adjust } = survival;
  const status = columns.find(({ name }) => name === event);
  const values = status?.levels ?? status?.codes ?? [];
  const choose = unchosen({ en: "Choose…", zh: "请选择…" });
  return (
    <>
      <Select
        label={{ en: "Survival: length of follow-up", zh: "生存分析：随访时长" }}
        options={[
          ...unchosen({ en: "No survival analysis", zh: "不做生存分析" }),
          ...optionsOf(columns.filter(({ levels }) => !levels)),
        ]}
        value={time}
        onChange={(time) => set({ time })}
      />
      {time !== undefined && (
        <>
          <Select
            label={{ en: "Event", zh: "终点事件" }}
            options={[...choose, ...optionsOf(columns.filter(({ levels, codes }) => levels ?? codes))]}
            value={event}
            onChange={(event) => set({ event, eventValue: undefined })}
          />
          {status && (
            <Select
              label={{ en: "Value that means the event happened", zh: "表示事件发生的取值" }}
              options={[...choose, ...values.map((value) => [value, value] as const)]}
              value={eventValue?.toString() ?? evidentEvents(status.name, values)?.[0]}
              onChange={(eventValue) => set({ eventValue })}
            />
          )}
          <CheckList
            label={{ en: "Adjust the hazard ratios for", zh: "风险比的调整变量" }}
            options={optionsOf(columns.filter(({ name }) => name !== time && name !== event))}
            value={adjust}
            onChange={(adjust) => set({ adjust })}
          />
          <Notice>
            <p>{t(followUpReminder)}</p>
          </Notice>
        </>
      )}
    </>
  );
}

const readings = [
  ["auto", { en: "A quantity", zh: "连续变量" }],
  ["mean", { en: "A quantity: mean (SD)", zh: "连续变量：均数（标准差）" }],
  ["median", { en: "A quantity: median (IQR)", zh: "连续变量：中位数（四分位数）" }],
  ["categories", { en: "Categories", zh: "分类变量" }],
] as const;

function ReadingFields({
  draft: { data = {}, summaries = {} },
  column,
  change,
}: Omit<FormProps, "columns"> & { column: Offered }) {
  const { name, levels, codes, reference } = column;
  const marked = data.categorical?.includes(name);
  const without = <Value,>(record: Record<string, Value> = {}) =>
    Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));

  function read(as: (typeof readings)[number][0]): void {
    const others = data.categorical?.filter((other) => other !== name) ?? [];
    change({
      data: { ...data, categorical: as === "categories" ? [...others, name] : others },
      summaries: as === "mean" || as === "median" ? { ...summaries, [name]: as } : without(summaries),
    });
  }

  return (
    <>
      {(!levels || marked) && (
        <Select
          label={name}
          options={readings.filter(([as]) => as !== "categories" || codes || marked)}
          value={marked ? "categories" : Object.hasOwn(summaries, name) ? summaries[name] : "auto"}
          onChange={read}
        />
      )}
      {levels && (
        <Select
          label={{ en: `${name}: reference level`, zh: `${name}：参照水平` }}
          options={levels.map((level) => [level, level])}
          value={levels[reference]}
          onChange={(level) => change({ data: { ...data, reference: { ...data.reference, [name]: level } } })}
        />
      )}
    </>
  );
}

export function AfterForm(props: FormProps) {
  const { draft, columns, change } = props;
  const options = optionsOf(columns);
  const used = new Set([...draft.describe, ...draft.predictors, ...draft.outcomes, ...draft.survival.adjust]);
  return (
    <>
      <div class="fields">
        <CheckList
          label={{ en: "Characteristics by class (Table 1)", zh: "各类别的基本特征（表 1）" }}
          options={options}
          value={draft.describe}
          onChange={(describe) => change({ describe })}
        />
        <CheckList
          label={{ en: "Predictors of membership (odds ratios)", zh: "类别归属的影响因素（比值比）" }}
          options={options}
          value={draft.predictors}
          onChange={(predictors) => change({ predictors })}
        />
        <CheckList
          label={{ en: "Later outcomes (means or proportions)", zh: "远期结局（均数或比例）" }}
          options={options}
          value={draft.outcomes}
          onChange={(outcomes) => change({ outcomes })}
        />
        <SurvivalFields {...props} />
      </div>
      {used.size > 0 && (
        <Fold title={{ en: "Variable types and reference levels", zh: "变量类型与参照水平" }}>
          <div class="fields">
            {columns
              .filter(({ name }) => used.has(name))
              .map((column) => (
                <ReadingFields key={column.name} draft={draft} column={column} change={change} />
              ))}
          </div>
        </Fold>
      )}
    </>
  );
}
