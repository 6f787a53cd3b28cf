// Applies the fit on show to a second file, or to one subject who is typed in.
import { useState } from "preact/hooks";
import type { ClassResult } from "../../../wasm/methods.ts";
import type { DataSpec } from "../../../wasm/recipe/data.ts";
import { checkFileSize } from "../../../wasm/study/limits.ts";
import { Question } from "../../../wasm/study/question.ts";
import { columnsNamed, type Table } from "../../../wasm/study/table.ts";
import { dataForScoring, score } from "../../../wasm/validation/score.ts";
import { chosenK } from "../../report/registry.ts";
import { scoredCsv, scoredRowsCsv } from "../../report/validation/csv.ts";
import { readInWorker } from "../data/reader.ts";
import { columnOptions } from "../data/settings.ts";
import type { View } from "../features.ts";
import { t } from "../preferences.ts";
import type { TaskOptions } from "../task.ts";
import { Card, Fold } from "../ui/Card.tsx";
import { Select } from "../ui/fields.tsx";
import { DownloadButton, DropZone } from "../ui/files.tsx";
import { useTask } from "../ui/hooks.ts";
import { Notices } from "../ui/Notice.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { Findings, keep } from "./findings.tsx";
import { TypedSubject } from "./TypedSubject.tsx";

/** A second table, and how it differs from the first. */
interface Second {
  table: Table;
  data: DataSpec;
}

const scoring = { en: "Finding the classes", zh: "正在归类" };

/** Says which of a long file's columns stand for the model's. */
function Columns({
  result,
  second: { table, data },
  onChange,
}: {
  result: ClassResult;
  second: Second;
  onChange(data: DataSpec): void;
}) {
  const read = dataForScoring(result, data);
  if (read.wide) return null;
  const outcomes = [read.outcome ?? []].flat();
  const column = (label: string, name: string | undefined, set: (name: string) => DataSpec) => (
    <Select<string | undefined>
      key={label}
      label={label}
      value={columnsNamed(table, name ?? "")[0]?.name}
      options={[[undefined, { en: "None", zh: "无" }], ...columnOptions(table)]}
      onChange={(chosen) => onChange(set(chosen as string))}
    />
  );
  return (
    <div class="fields">
      {column(t({ en: "Subject", zh: "个体编号" }), read.id, (id) => ({ id }))}
      {column(t({ en: "Time", zh: "时间" }), read.time, (time) => ({ time }))}
      {result.coding.outcomes.map(({ name }, at) =>
        column(name, outcomes[at], (chosen) => ({ outcome: outcomes.with(at, chosen ?? name) })),
      )}
    </div>
  );
}

export default function ScorePanel({ view }: { view: View }) {
  const result = view.result as ClassResult;
  const task = useTask();
  const [second, setSecond] = useState<Second>();
  const k = chosenK(view);
  const { scored } = result.validation ?? {};
  const error = task.error.value;

  async function apply(given: Second, { signal }: TaskOptions): Promise<void> {
    setSecond(given);
    keep(view, { scored: undefined });
    keep(view, { scored: await score(given.table, result, { k, data: given.data, signal }) });
  }
  const run = (given: Second) => task.run(scoring, (options) => apply(given, options));
  const change = (data: DataSpec) => second && run({ ...second, data: { ...second.data, ...data } });

  const open = (file: File) =>
    task.run(scoring, async (options) => {
      checkFileSize(file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      await apply({ table: await readInWorker({ name: file.name, bytes }, options), data: {} }, options);
    });

  const { time, outcomes } = result.coding;
  const typedData = { id: undefined, time: time.name, outcome: outcomes.map(({ name }) => name) };
  const isFile = second !== undefined && second.table.source.format !== "memory";
  return (
    <>
      <Card
        title={{ en: "Which class would a new subject be in?", zh: "新的个体属于哪个类别？" }}
        tip={{
          en: "Applies the fit shown above, as it stands, to other subjects: another cohort, or one patient. Nothing is refitted.",
          zh: "把上方所示的模型原样应用于其他个体，例如另一个队列或一名患者。不会重新拟合。",
        }}
      >
        <DropZone label={{ en: "Choose a file of new subjects", zh: "选择新个体的数据文件" }} onFile={open}>
          {t({
            en: "Or drop it here. It needs the same layout and units as the first file.",
            zh: "或拖到此处。其格式和单位应与原文件相同。",
          })}
        </DropZone>
        {isFile && <Columns result={result} second={second} onChange={change} />}
        <Fold title={{ en: "Type one subject's visits instead", zh: "改为手动输入一个个体的随访数据" }}>
          <TypedSubject result={result} onScore={(table) => run({ table, data: typedData })} />
        </Fold>
        <TaskStatus task={task} />
        <Notices notices={scored?.notices ?? []} />
        <div class="row">
          {error instanceof Question &&
            error.answers.map(({ label, data }) => (
              <button key={label.en} type="button" onClick={() => change(data)}>
                {t(label)}
              </button>
            ))}
          {second && scored && scored.k !== k && (
            <button type="button" class="primary" onClick={() => run(second)}>
              {t({ en: `Use the fit with k = ${k}`, zh: `改用 k = ${k} 的模型` })}
            </button>
          )}
          {scored && (
            <DownloadButton
              label={{ en: "One row for each subject (CSV)", zh: "每个个体一行（CSV）" }}
              ending="new-subjects.csv"
              make={() => scoredCsv(scored)}
            />
          )}
          {scored && isFile && (
            <DownloadButton
              label={{ en: "The new file with classes (CSV)", zh: "带类别的新文件（CSV）" }}
              ending="new-file-classes.csv"
              make={() => scoredRowsCsv(second.table, scored)}
            />
          )}
        </div>
      </Card>
      <Findings view={view} prefix="scored" k={scored?.k} />
    </>
  );
}
