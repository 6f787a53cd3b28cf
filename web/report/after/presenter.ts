import type { AfterResult, Join } from "../../../wasm/after/result.ts";
import { numberedClass, type Text } from "../../../wasm/text.ts";
import type { Chosen, Presenter } from "../presenter.ts";
import type { ReportTable } from "../table.ts";
import { characteristicsTable } from "./characteristics.ts";
import { outcomesTable, pairsTable } from "./outcomes.ts";
import { oddsRatiosFigure, oddsRatiosTable } from "./predictors.ts";
import { survivalFigures, survivalTables } from "./survival.ts";
import { type Described, withNumber } from "./words.ts";

function described({ result, k, names }: Chosen): Described {
  const after = result.after as AfterResult;
  const coloured = after.k === k;
  const nameOf = (_: number, at: number) => (coloured ? withNumber(names[at], at + 1) : numberedClass(at + 1));
  return { ...after, coloured, names: after.sizes.map(nameOf) };
}

/** A title says so when its classes are not those of the fit on show. */
const titled = ({ coloured, k }: Described, title: Text): Text =>
  coloured ? title : { en: `${title.en} (${k}-class fit)`, zh: `${title.zh}（${k} 类模型）` };

function unmatchedTable({ file, matched, unmatched, unknown }: Join): ReportTable {
  const [lacking, extra] = [
    { en: `Not in ${file}`, zh: `不在 ${file} 中` },
    { en: `Only in ${file}`, zh: `仅在 ${file} 中` },
  ];
  return {
    id: "after-unmatched-ids",
    title: { en: "Ids that did not match", zh: "未匹配的编号" },
    columns: [{ label: { en: "Id", zh: "编号" } }, { label: { en: "Where", zh: "情况" } }],
    rows: [...unmatched.map((id) => ({ cells: [id, lacking] })), ...unknown.map((id) => ({ cells: [id, extra] }))],
    notes: [{ en: `${matched} analysed subjects matched.`, zh: `共有 ${matched} 个纳入分析的个体匹配成功。` }],
  };
}

const whyNotTable = ({ notices }: AfterResult): ReportTable => ({
  id: "after-not-compared",
  title: { en: "After the classes", zh: "类别比较与结局" },
  columns: [{ label: { en: "Not done", zh: "未进行" } }],
  rows: notices.map((notice) => ({ cells: [notice] })),
});

const presenter: Presenter = {
  applies: (result) => result.after !== undefined,

  tables(chosen) {
    const after = described(chosen);
    if (after.k === null) return [{ ...whyNotTable(after), topic: "after" }];
    const { describe, predictors, outcomes, survival, join } = after;
    const tables = [
      describe && characteristicsTable(after, describe),
      predictors && oddsRatiosTable(after, predictors),
      outcomes && [outcomesTable(after, outcomes), pairsTable(after, outcomes)],
      survival && survivalTables(after, survival),
      join && join.unmatched.length + join.unknown.length > 0 ? unmatchedTable(join) : undefined,
    ].flatMap((table) => table ?? []);
    // Notices that belong to no one table go under the first.
    const noted = new Set(tables.flatMap(({ notes = [] }) => notes.map(({ en }) => en)));
    const general = after.notices.filter(({ en }) => !noted.has(en));
    return tables.map(({ title, notes = [], ...table }, at) => ({
      ...table,
      topic: "after",
      title: titled(after, title),
      notes: at === 0 ? [...notes, ...general] : notes,
    }));
  },

  figures(chosen) {
    const after = described(chosen);
    const { predictors, survival, sizes } = after;
    return [predictors && oddsRatiosFigure(after, predictors), survival && survivalFigures(after, survival)]
      .flatMap((figure) => figure ?? [])
      .map((figure) => ({
        ...figure,
        topic: "after",
        k: sizes.length,
        from: [chosen.result.after, after.coloured],
        title: titled(after, figure.title),
      }));
  },
};

export default presenter;
