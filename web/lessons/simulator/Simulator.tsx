import type { Text } from "../../../wasm/text.ts";
import { t } from "../../app/preferences.ts";
import { Fold } from "../../app/ui/Card.tsx";
import { DataTable } from "../../app/ui/DataTable.tsx";
import { Select } from "../../app/ui/fields.tsx";
import { saveFile } from "../../app/ui/files.tsx";
import { Icon } from "../../app/ui/Icon.tsx";
import { Notices } from "../../app/ui/Notice.tsx";
import { fitTableOf } from "../../report/registry.ts";
import { questionOf } from "../controls.ts";
import { type Columns, csvOf } from "../dataset.ts";
import { useAnswer, useLink } from "../live.ts";
import { OpenInTool } from "../OpenInTool.tsx";
import { Staged } from "../Staged.tsx";
import { ControlField, NewSample, SliderField } from "../Widgets.tsx";
import { ClassEditor } from "./ClassEditor.tsx";
import { agreementChart, foundChart, truthChart } from "./charts.ts";
import { dataset, run, type SimulatorAnswer, truthColumns } from "./run.ts";
import { controls, readClasses, readSettings, sliders, spellClasses } from "./settings.ts";
import { finding, mismatches, simulatorTitle } from "./words.ts";

const charts = [
  { label: { en: "Classes found", zh: "拟合得到的类别" }, titled: true, weight: 3, draw: foundChart },
  {
    label: { en: "Found classes against true ones", zh: "拟合类别与真实类别的对应" },
    weight: 1.2,
    draw: agreementChart,
  },
  { label: { en: "True classes", zh: "真实的类别" }, titled: true, weight: 3, draw: truthChart },
];

const Save = ({ label, name, columns }: { label: Text; name: string; columns(): Columns }) => (
  <button type="button" onClick={() => saveFile(new Blob([csvOf(columns())], { type: "text/csv" }), name)}>
    <Icon name="download" />
    {t(label)}
  </button>
);

function Comparison({ found }: SimulatorAnswer) {
  const table = found && fitTableOf(found.result);
  return table ? (
    <Fold title={{ en: "The fits, and the reasons", zh: "各模型的拟合指标与推荐理由" }}>
      <Notices notices={[...found.result.reasons, ...found.result.notices, ...found.fit.notices]} tone="info" />
      <DataTable table={table} />
    </Fold>
  ) : null;
}

export function Simulator() {
  const [values, change] = useLink(readSettings);
  const live = useAnswer(run, values, questionOf(controls, values));
  const { seed, family, method, truth } = values;
  const noiseless = family !== "normal" && family !== "censored";
  return (
    <article class="lesson simulator">
      <div class="heading">
        <h1>{t(simulatorTitle)}</h1>
        <div class="row actions">
          <NewSample seed={seed} onChange={(to) => change({ seed: to })} />
          <Save
            label={{ en: "Data (CSV)", zh: "数据（CSV）" }}
            name={`simulated-${seed}-data.csv`}
            columns={() => dataset(values).columns}
          />
          <Save
            label={{ en: "Truth (CSV)", zh: "真相（CSV）" }}
            name={`simulated-${seed}-truth.csv`}
            columns={() => truthColumns(dataset(values))}
          />
          <OpenInTool name={`simulated-${seed}`} seed={seed} dataset={() => dataset(values)} />
        </div>
      </div>
      <div class="stack lesson-text">
        <Fold title={{ en: "The true classes and their curves", zh: "真实的类别及其曲线" }}>
          <ClassEditor
            classes={readClasses(values.classes)}
            onChange={(classes) => change({ classes: spellClasses(classes) })}
          />
        </Fold>
        <Select {...controls.family} value={family} onChange={(to) => change({ family: to })} />
        {(Object.keys(sliders) as (keyof typeof sliders)[]).map((key) => (
          <SliderField
            key={key}
            slider={sliders[key]}
            value={values[key]}
            disabled={key === "noise" && noiseless}
            onChange={(to) => change({ [key]: to })}
          />
        ))}
      </div>
      <section class="card stack lesson-stage">
        <div class="lesson-controls">
          <Select {...controls.method} value={method} onChange={(to) => change({ method: to })} />
          <Select
            {...controls.k}
            value={method === "lgm" ? 1 : values.k}
            disabled={method === "lgm"}
            onChange={(k) => change({ k })}
          />
          <ControlField control={controls.truth} value={truth} onChange={(to) => change({ truth: to as "shown" })} />
        </div>
        <Staged live={live} charts={truth === "shown" ? charts : charts.slice(0, 1)} finding={finding}>
          <Notices notices={mismatches(values)} tone="info" />
          {live.shown && <Comparison {...live.shown.answer} />}
        </Staged>
      </section>
    </article>
  );
}
