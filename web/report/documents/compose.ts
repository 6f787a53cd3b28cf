// What a report says, and in which order.

import { isWaves } from "../../../wasm/kinds.ts";
import type { Result } from "../../../wasm/methods.ts";
import { inEach, type Text } from "../../../wasm/text.ts";
import { historyTable } from "../history.ts";
import { type Showing, type Topic, topics } from "../presenter.ts";
import { chosenOf, describe, figuresOf, fitTableOf, nestedOf, tablesOf } from "../registry.ts";
import { checklistTable, type Tried } from "./checklist.ts";
import type { Report } from "./model.ts";
import { Outline, type Style } from "./outline.ts";
import { inclusionTable, observedTable } from "./sample.ts";
import { equivalentsOf } from "./syntax/equivalents.ts";
import { methodsWords } from "./wording/methods.ts";
import { namesOf, software } from "./wording/phrases.ts";
import { remarksOn, summaryWords } from "./wording/results.ts";

export interface Subject {
  showing: Showing;
  /** Every model tried on the data, the reported one among them. */
  history: Tried[];
  source: { name: string; credit?: Text };
  /** The run was stopped before every fit and test had finished. */
  stopped?: boolean;
}

const topicHeadings: Record<Topic, Text> = {
  data: { en: "Data", zh: "数据概况" },
  choice: { en: "Choice of model", zh: "模型选择" },
  classes: { en: "Trajectories", zh: "轨迹" },
  estimates: { en: "Estimates", zh: "参数估计" },
  validation: { en: "Validation", zh: "结果验证" },
  after: { en: "Characteristics and outcomes of the classes", zh: "各类别的特征与结局" },
  map: { en: "Map", zh: "地图" },
};

const stoppedRemark = {
  en: "The run was stopped early. This report holds only the fits and tests that had finished.",
  zh: "本次运行被提前终止，报告仅包含已完成的拟合与检验。",
};

function addResults(outline: Outline, showing: Showing, { showing: outer, history, stopped }: Subject): void {
  const { result, study } = showing;
  const chosen = chosenOf(showing);
  const main = showing === outer;
  outline.paragraphs(summaryWords(chosen));
  outline.list([...(main && stopped ? [stoppedRemark] : []), ...remarksOn(chosen)]);
  const leading = {
    data: [
      (main || result.excluded.length > 0) && inclusionTable(result),
      main && study && !isWaves(result) && observedTable(study),
    ],
    choice: [main && history.length > 1 && historyTable(history), fitTableOf(result)],
  };
  const [tables, figures] = [tablesOf(showing), figuresOf(showing)];
  for (const topic of topics) {
    const first = topic === "data" || topic === "choice" ? leading[topic].flatMap((table) => table || []) : [];
    const ownTables = [...first, ...tables.filter((table) => table.topic === topic)];
    const ownFigures = figures.filter((figure) => figure.topic === topic);
    if (ownTables.length + ownFigures.length > 0) outline.heading(2, topicHeadings[topic]);
    const addFigures = () => {
      for (const figure of ownFigures) outline.figure(figure, showing);
    };
    if (topic === "classes") addFigures();
    for (const table of ownTables) outline.table(table);
    if (topic !== "classes") addFigures();
  }
}

function addOtherModels(outline: Outline, { showing, history }: Subject): void {
  const others = history.filter(({ result }) => result !== showing.result);
  if (others.length > 0) outline.heading(1, { en: "Other models tried", zh: "尝试过的其他模型" });
  const explained = new Set(fitTableOf(showing.result)?.columns.map(({ tip }) => tip?.en));
  for (const { id, result } of others) {
    const [table, model] = [fitTableOf(result), describe(result)];
    const title = { en: `Fits of model ${id}: ${model.en}`, zh: `模型 ${id} 的拟合结果：${model.zh}` };
    const columns =
      table?.columns.map((column) => (explained.has(column.tip?.en) ? { ...column, tip: undefined } : column)) ?? [];
    for (const { tip } of columns) explained.add(tip?.en);
    if (table) outline.table({ ...table, id: `model-${id}`, title, columns });
  }
}

/** One setting to a line. */
function recipeText({ recipe }: Result): string {
  const lines = Object.entries(recipe).flatMap(([key, value]) =>
    value === undefined ? [] : `  "${key}": ${JSON.stringify(value, null, 1).replace(/\n */g, " ")}`,
  );
  return `{\n${lines.join(",\n")}\n}`;
}

function addSyntax(outline: Outline, showing: Showing): void {
  outline.heading(1, { en: "Repeating the analysis", zh: "重复本次分析" });
  outline.heading(2, { en: "Recipe", zh: "分析方案" });
  const command = `trajlab run data.csv --recipe recipe.json${showing.result.after?.join ? " --subjects subjects.csv" : ""}`;
  outline.paragraphs({
    en: `Save this as recipe.json, and run: ${command}`,
    zh: `将以下内容保存为 recipe.json，然后运行：${command}`,
  });
  outline.code(recipeText(showing.result));
  const equivalents = equivalentsOf(showing);
  if (equivalents.length === 0) return;
  outline.heading(2, { en: "The same model in other software", zh: "其他软件中的等价模型" });
  if (equivalents.some((each) => "code" in each))
    outline.paragraphs({
      en: "This syntax reads the analysed data, which Trajlab saves with it under “Syntax and data”. Another program may number the classes differently, or stop at a lower log-likelihood.",
      zh: "以下代码读取的是纳入分析的数据，可在 Trajlab 中通过“代码与数据”一并下载。其他软件的类别编号可能不同，也可能止于较低的对数似然值。",
    });
  for (const each of equivalents) {
    const lead = (language: keyof Text) => each.program + { en: ": ", zh: "：" }[language];
    outline.paragraphs(inEach((language) => lead(language) + ("code" in each ? "" : each.lack[language])));
    if ("code" in each) outline.code(each.code);
  }
}

export function composeReport(subject: Subject, style: Style): Report {
  const { showing, history, source } = subject;
  const { result } = showing;
  const { language } = style;
  const outline = new Outline({ ...style, credit: source.credit });
  outline.heading(1, { en: "Methods", zh: "统计学方法" });
  outline.paragraphs(...methodsWords(showing));
  outline.heading(1, { en: "Results", zh: "结果" });
  addResults(outline, showing, subject);
  const nested = nestedOf(showing);
  if (nested) {
    outline.heading(1, { en: "Clusters of the derived series", zh: "派生序列的聚类结果" });
    addResults(outline, nested, subject);
  }
  addOtherModels(outline, subject);
  if (!isWaves(result)) {
    outline.heading(1, { en: "Reporting checklist", zh: "报告规范" });
    outline.table(checklistTable(chosenOf(showing), history, outline.locate));
  }
  addSyntax(outline, showing);

  const outcomes = namesOf(result.coding.outcomes.map(({ name }) => name));
  const details = [
    describe(result),
    { en: `Data: ${source.name}. Written by ${software}.`, zh: `数据：${source.name}。由 ${software} 生成。` },
    ...(source.credit ? [source.credit] : []),
  ];
  return {
    language,
    title: { en: `Trajectory analysis of ${outcomes.en}`, zh: `${outcomes.zh}的轨迹分析` }[language],
    details: details.map((line) => line[language]),
    blocks: outline.blocks,
  };
}
