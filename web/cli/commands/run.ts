import { analyze } from "../../../wasm/analyze.ts";
import { Refusal } from "../../../wasm/errors.ts";
import type { Result } from "../../../wasm/methods.ts";
import { loadEngine } from "../../../wasm/pool/thread.ts";
import type { Table } from "../../../wasm/study/table.ts";
import { listOf } from "../../../wasm/text.ts";
import { type Classified, csvWithClasses } from "../../table/classified.ts";
import { badUsage, type Command, type FlagGroup, type Invocation, lastOf } from "../command.ts";
import { checkOutput, readTableFile, writeOutput } from "../files.ts";
import { dataFlags, modelFlags, searchFlags } from "../flags.ts";
import { tableAndRecipe } from "../recipe.ts";
import { Messages } from "../terminal.ts";

const inputAndOutput: FlagGroup = {
  title: { en: "Input and output", zh: "输入与输出" },
  flags: {
    recipe: {
      value: "FILE",
      about: { en: "a JSON recipe; flags override its options", zh: "JSON 分析方案；命令行选项优先" },
    },
    subjects: {
      value: "FILE",
      about: {
        en: "a second file, one row a subject, for the recipe's `after`",
        zh: "个体层面变量的另一个文件，供方案中的 after 使用",
      },
    },
    json: { about: { en: "print the whole result as JSON", zh: "以 JSON 输出完整结果" } },
    tables: { about: { en: "also print every table of the chosen fit", zh: "同时输出所选模型的全部表格" } },
    classes: {
      value: "FILE",
      about: {
        en: "write your rows, with class and probabilities, as CSV",
        zh: "把原始数据连同类别和后验概率写入 CSV",
      },
    },
    choose: {
      value: "K",
      about: {
        en: "the fit for these outputs (default: the recommended one)",
        zh: "以上输出所用的类别数（默认为推荐值）",
      },
    },
    "save-recipe": { value: "FILE", about: { en: "write the recipe as run", zh: "保存实际运行的分析方案" } },
    workers: {
      value: "N",
      about: { en: "at most N threads; it never changes a result", zh: "最多使用 N 个线程；不影响结果" },
    },
    quiet: { about: { en: "no progress or notes on standard error", zh: "不在标准错误中显示进度和提示" } },
  },
};

function countIn(invocation: Invocation, flag: string): number | undefined {
  const text = lastOf(invocation, flag);
  if (text === undefined || /^[1-9]\d*$/.test(text)) return text === undefined ? text : Number(text);
  throw badUsage({
    en: `--${flag} is "${text}". Give a whole number, 1 or more.`,
    zh: `--${flag} 的值为“${text}”。请给出不小于 1 的整数。`,
  });
}

function classesFile(table: Table, whole: Result, chosen?: number): Promise<Blob> {
  const result = "cluster" in whole && whole.cluster ? whole.cluster : whole;
  const k = chosen ?? result.recommended ?? (result.fits.length === 1 ? result.fits[0].k : undefined);
  if (!result.fits.some((fit) => "assignment" in fit))
    throw new Refusal("no-classes", {
      en: 'Fitted waves have no classes to write. Add "cluster" to the recipe.',
      zh: "波形拟合不产生类别。请在分析方案中加入“cluster”。",
    });
  if (k === undefined)
    throw new Refusal("no-recommendation", {
      en: "No fit is recommended, so no classes were written. Name one with --choose K.",
      zh: "没有推荐的模型，因此未写出类别。请用 --choose K 指定。",
    });
  return csvWithClasses(table, { ...result, recipe: whole.recipe } as Classified, k);
}

async function run(invocation: Invocation): Promise<void> {
  const { files, flags, language } = invocation;
  const messages = new Messages(language, flags.has("quiet"));
  const [workers, k] = [countIn(invocation, "workers"), countIn(invocation, "choose")];
  const [subjects, classes, savedRecipe] = ["subjects", "classes", "save-recipe"].map((flag) =>
    lastOf(invocation, flag),
  );
  if (classes) await checkOutput(classes, [files[0], subjects, lastOf(invocation, "recipe")]);
  if (savedRecipe) await checkOutput(savedRecipe, [files[0], subjects]);
  // The engine compiles while the file is read; analyze() reports a failure.
  loadEngine().catch(() => {});

  try {
    const { table, recipe, guessed } = await tableAndRecipe(invocation, messages);
    const subjectTable = subjects === undefined ? undefined : await readTableFile(subjects);
    const analysis = analyze(table, recipe, {
      workers,
      subjectTable,
      onProgress: (progress) => messages.progress(progress),
    });
    const [result, printer] = await Promise.all([
      analysis as Promise<Result>,
      flags.has("json") ? undefined : import("../print.ts"),
    ]);
    messages.clear();
    if (guessed) messages.say(guessed);
    const text = printer?.resultText({ result, choices: { k } }, language, flags.has("tables"));
    process.stdout.write(`${text ?? JSON.stringify(result)}\n`);

    const skipped = listOf(table.source.skippedRows);
    if (skipped.en)
      messages.say({
        en: `Rows passed over as titles, notes or totals: ${skipped.en}.`,
        zh: `作为标题、备注或合计而跳过的行：${skipped.zh}。`,
      });
    if (savedRecipe) await writeOutput(savedRecipe, `${JSON.stringify(result.recipe, null, 2)}\n`);
    if (k !== undefined && !result.fits.some((fit) => fit.k === k) && !("cluster" in result && result.cluster))
      throw badUsage({
        en: `--choose is ${k}, which was not fitted. Add it to --k.`,
        zh: `--choose 为 ${k}，但没有拟合该类别数。请把它加入 --k。`,
      });
    if (classes) await writeOutput(classes, await classesFile(table, result, k));
  } finally {
    messages.clear();
  }
}

export default {
  usage: "trajlab run FILE [options]",
  about: {
    en: "Fits a model to a CSV or .xlsx file, and prints the fit table.\nExample: trajlab run data.csv --id subject --time age --outcome score --method gmm --k 1-5",
    zh: "对 CSV 或 .xlsx 文件拟合模型，并输出拟合指标表。\n示例：trajlab run data.csv --id subject --time age --outcome score --method gmm --k 1-5",
  },
  groups: [inputAndOutput, dataFlags, modelFlags, searchFlags],
  files: 1,
  run,
} satisfies Command;
