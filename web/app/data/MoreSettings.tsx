// What the file cannot say for itself.
import { useMemo } from "preact/hooks";
import { dateOrders, repeatRules } from "../../../wasm/recipe/data.ts";
import { wideColumns } from "../../../wasm/study/layout.ts";
import { dataLimits } from "../../../wasm/study/limits.ts";
import { missingTest } from "../../../wasm/study/missing.ts";
import { repeatNames } from "../../../wasm/study/repeats.ts";
import { type Column, columnsNamed, entryCount, entryText } from "../../../wasm/study/table.ts";
import { orderNames } from "../../../wasm/study/times.ts";
import { kindOf } from "../../table/guess.ts";
import { Fold } from "../ui/Card.tsx";
import { Checkbox, CheckList, NumberField, Select, TextField } from "../ui/fields.tsx";
import { changeData, type DataProps } from "./settings.ts";

const fromFile = [undefined, { en: "Tell from the file", zh: "根据文件判断" }] as const;
const mostColumnsShown = 60;

function codesIn(text: string): string[] | undefined {
  const codes = text.split(/[,;，；、]|\s+(?=-?\d)/).map((code) => code.trim());
  return codes.some(Boolean) ? codes.filter(Boolean) : undefined;
}

/** A record with one key set or removed; nothing if that leaves it empty. */
function withKey<Value>(
  record: Record<string, Value> = {},
  key: string,
  value?: Value,
): Record<string, Value> | undefined {
  const entries = Object.entries({ ...record, [key]: value }).filter(([, each]) => each !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, Value>) : undefined;
}

function Categories({ table, data }: DataProps) {
  const few = useMemo(
    () =>
      table.columns
        .filter(
          (column) =>
            entryCount(column) > 2 &&
            entryCount(column) <= dataLimits.categories &&
            entryCount(column) < table.rowCount,
        )
        .map((column) => ({ column, kind: kindOf(column) })),
    [table],
  );
  const used = [data.id, data.time, data.outcome, wideColumns(data)].flat();
  const free = few.filter(({ column }) => !used.includes(column.name)).slice(0, mostColumnsShown);
  const coded = free.filter(({ column, kind }) => kind === "number" && entryCount(column) <= 15);
  const categorical = free.filter(({ column, kind }) => kind === "text" || data.categorical?.includes(column.name));
  const levelsOf = (column: Column) =>
    Array.from(column.numbers, (_, entry) => entryText(column, entry)).filter(
      (text) => !missingTest(data, column.name).text(text),
    );
  return (
    <>
      {coded.length > 0 && (
        <CheckList
          label={{ en: "Numbers that stand for categories", zh: "用数字编码的分类变量" }}
          hint={{
            en: "Such as 1, 2, 3 for three hospitals. It matters for covariates and predictors.",
            zh: "例如用 1、2、3 表示三家医院。用作协变量或预测变量时需要指明。",
          }}
          value={data.categorical ?? []}
          options={coded.map(({ column: { name } }) => [name, name] as const)}
          onChange={(names) => changeData({ categorical: names.length > 0 ? names : undefined })}
        />
      )}
      {categorical.map(({ column }) => (
        <Select
          key={column.name}
          label={{ en: `Reference for ${column.name}`, zh: `${column.name} 的参照类别` }}
          value={data.reference?.[column.name]}
          options={[
            [undefined, { en: "The first in sorted order", zh: "排序后的第一个" }],
            ...levelsOf(column)
              .sort()
              .map((level) => [level, level] as const),
          ]}
          onChange={(level) => changeData({ reference: withKey(data.reference, column.name, level) })}
        />
      ))}
    </>
  );
}

export const hasDates = ({ table, data }: DataProps): boolean =>
  columnsNamed(table, data.time ?? "").some((column) => kindOf(column) === "date");

/** With dates it decides what the curves mean, so it is then not folded away. */
export const FromFirstVisit = ({ data }: DataProps) => (
  <Checkbox
    label={{ en: "Count time from each subject's first visit", zh: "时间从每个个体的首次随访算起" }}
    hint={{ en: "For subjects who joined on different dates.", zh: "适用于各个体入组日期不同的情况。" }}
    value={data.fromFirstVisit ?? false}
    onChange={(on) => changeData({ fromFirstVisit: on || undefined })}
  />
);

export function MoreSettings(props: DataProps) {
  const { data } = props;
  return (
    <Fold title={{ en: "Missing values, dates and more", zh: "缺失值、日期等设置" }}>
      <div class="fields">
        <TextField
          label={{ en: "Codes for missing", zh: "缺失值代码" }}
          hint={{
            en: "Empty cells, NA, N/A, NaN, NULL and a dot are always missing.",
            zh: "空单元格、NA、N/A、NaN、NULL 和单个句点始终视为缺失。",
          }}
          placeholder={{ en: "such as -99, 999", zh: "如 -99, 999" }}
          value={data.missing?.join(", ") ?? ""}
          onChange={(text) => changeData({ missing: codesIn(text) })}
        />
        {Object.entries(data.missingIn ?? {}).map(([column, codes]) => (
          <TextField
            key={column}
            label={{ en: `Codes for missing in ${column}`, zh: `${column} 的缺失值代码` }}
            value={codes.join(", ")}
            onChange={(text) =>
              changeData({ missingIn: withKey<(string | number)[]>(data.missingIn, column, codesIn(text)) })
            }
          />
        ))}
        <NumberField
          label={{ en: "Least number of visits", zh: "最少随访次数" }}
          hint={{ en: "Subjects with fewer are left out.", zh: "随访次数更少的个体不纳入分析。" }}
          placeholder="1"
          min={1}
          step={1}
          value={data.minVisits}
          onChange={(count = 1) => changeData({ minVisits: count > 1 ? Math.ceil(count) : undefined })}
        />
        <Select
          label={{ en: "Two values at one time", zh: "同一时间有多个值" }}
          hint={{
            en: "Growth models keep them all. Other methods need one.",
            zh: "增长模型会全部保留，其他方法只能用一个。",
          }}
          value={data.repeats}
          options={[
            [undefined, { en: "Ask me", zh: "询问我" }],
            ...repeatRules.map((rule) => [rule, repeatNames[rule]] as const),
          ]}
          onChange={(repeats) => changeData({ repeats })}
        />
        <Select
          label={{ en: "Order of dates", zh: "日期顺序" }}
          value={data.dateOrder}
          options={[fromFile, ...dateOrders.map((order) => [order, orderNames[order]] as const)]}
          onChange={(dateOrder) => changeData({ dateOrder })}
        />
        <Select
          label={{ en: "Decimal mark", zh: "小数点符号" }}
          value={data.decimal}
          options={[
            fromFile,
            [".", { en: "Point: 1,234.5", zh: "句点：1,234.5" }],
            [",", { en: "Comma: 1.234,5", zh: "逗号：1.234,5" }],
          ]}
          onChange={(decimal) => changeData({ decimal })}
        />
        {!hasDates(props) && <FromFirstVisit {...props} />}
        <Categories {...props} />
      </div>
    </Fold>
  );
}
