// Derives a series from the fitted waves, and clusters on it. The waves are not fitted again.
import { range } from "d3-array";
import { useMemo, useRef, useState } from "preact/hooks";
import { recipeLimits } from "../../../wasm/recipe/numbers.ts";
import { clusterWaves, usualWindow } from "../../../wasm/waves/cluster.ts";
import { deriveFromWaves, specOfDerived } from "../../../wasm/waves/derive.ts";
import { type Clustering, type Derivation, waveDefaults } from "../../../wasm/waves/recipe.ts";
import type { DerivedSeries, DerivedSpec, WavesResult } from "../../../wasm/waves/result.ts";
import { methodNames } from "../../report/cluster/words.ts";
import { derivedRows } from "../../report/waves/csv.ts";
import { derivedFigure } from "../../report/waves/figures.ts";
import { derivedTitle } from "../../report/waves/words.ts";
import { csvFile } from "../../table/write.ts";
import { ModelFields } from "../cluster/ModelFields.tsx";
import type { View } from "../features.ts";
import { t } from "../preferences.ts";
import { ResultView } from "../result/ResultView.tsx";
import { nestedView } from "../result/view.ts";
import { Card } from "../ui/Card.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Select } from "../ui/fields.tsx";
import { DownloadButton } from "../ui/files.tsx";
import { useLoaded, useTask } from "../ui/hooks.ts";
import { ErrorNotice, Notices } from "../ui/Notice.tsx";
import { TaskStatus } from "../ui/TaskStatus.tsx";
import { DerivationFields } from "./DerivationFields.tsx";

type Grouping = { model: NonNullable<Clustering["model"]>; k: number[] };

const isSame = (derived: DerivedSeries, spec?: DerivedSpec) =>
  JSON.stringify(specOfDerived(derived)) === JSON.stringify(spec);

const keepsDoubtful = ({ doubtful, doubtfulIds }: DerivedSeries) => doubtful === "keep" && doubtfulIds.length > 0;

function GroupingFields({
  value,
  window,
  onChange,
}: {
  value: Grouping;
  window: number;
  onChange(value: Grouping): void;
}) {
  const { model, k } = value;
  const [from, to] = [k[0], k.at(-1) as number];
  const ks = range(1, recipeLimits.classes + 1).map((k) => [k, String(k)] as const);
  const setModel = (model: Grouping["model"]) => onChange({ k, model });
  const setRange = (least: number, most: number) => onChange({ model, k: range(least, most + 1) });
  return (
    <div class="fields">
      <Select
        label={{ en: "Clustering method", zh: "聚类方法" }}
        value={model.method}
        options={(["dtw", "kmeans", "kshape"] as const).map((method) => [method, methodNames[method]])}
        onChange={(method) =>
          setModel(
            method === "dtw" ? { method, window, balanced: model.balanced } : { method, balanced: model.balanced },
          )
        }
      />
      <fieldset class="field range">
        <legend>{t({ en: "Number of clusters", zh: "类别数" })}</legend>
        <Select
          label={{ en: "from", zh: "从" }}
          value={from}
          options={ks}
          onChange={(k) => setRange(k, Math.max(k, to))}
        />
        <Select
          label={{ en: "to", zh: "到" }}
          value={to}
          options={ks}
          onChange={(k) => setRange(Math.min(from, k), k)}
        />
      </fieldset>
      <ModelFields model={model} onChange={setModel} />
    </div>
  );
}

function Preview({ result, derived }: { result: WavesResult; derived: DerivedSeries }) {
  const figure = useMemo(() => derivedFigure(result, derived), [derived]);
  return (
    <Figure figure={figure}>
      <Notices notices={derived.notices} />
    </Figure>
  );
}

export function Clusters({ view }: { view: View<WavesResult> }) {
  const { result } = view;
  const task = useTask();
  const heading = useRef<HTMLHeadingElement>(null);
  const [asked, setDerivation] = useState<Derivation>();
  const [chosen, setGrouping] = useState<Grouping>();
  const several = result.fits.some(({ k }) => k > 1);
  const { value: derived, error } = useLoaded(
    async () => (!asked && result.derived) || deriveFromWaves(result, asked ?? (several ? {} : { series: "fitted" })),
    [asked, result.fits, result.derived],
  );
  // The fields stay in place while the next series is derived, or is refused.
  const [spec, setSpec] = useState<DerivedSpec>();
  if (derived && !isSame(derived, spec)) setSpec(specOfDerived(derived));
  if (!spec) return <ErrorNotice error={error} />;

  const window = usualWindow(result.series);
  const { model = { method: "dtw", window }, k = waveDefaults.clusters } = result.recipe.cluster ?? {};
  const grouping = chosen ?? { model, k };
  const clusters = nestedView(view as unknown as View);
  const isClustered = result.derived && isSame(result.derived, spec);

  async function cluster(derivation: Derivation): Promise<void> {
    const clustered = await task.run({ en: "Clustering", zh: "正在聚类" }, (options) =>
      clusterWaves(result, { ...derivation, ...grouping }, options),
    );
    if (!clustered) return;
    view.choose({ nested: {} });
    view.update(() => clustered);
    requestAnimationFrame(() => heading.current?.scrollIntoView({ behavior: "smooth" }));
  }

  function clusterTheRest(clustered: DerivedSeries): void {
    const derivation = { ...specOfDerived(clustered), doubtful: "omit" } as const;
    setDerivation(derivation);
    cluster(derivation);
  }

  const download = derived && (
    <DownloadButton
      kind="quiet"
      label="CSV"
      of={derivedTitle(spec)}
      ending={`${spec.series}.csv`}
      make={() => csvFile(derivedRows(result, derived))}
    />
  );
  return (
    <>
      <Card title={{ en: "Derive a series from the waves", zh: "由流行波派生序列" }} actions={download}>
        <DerivationFields result={result} spec={spec} onChange={setDerivation} />
        <ErrorNotice error={error} />
        {result.ids.length > 1 && (
          <>
            <GroupingFields value={grouping} window={window} onChange={setGrouping} />
            <div class="row">
              <button
                type="button"
                class="primary"
                disabled={error !== undefined || view.running}
                onClick={() => cluster(asked ?? spec)}
              >
                {t({ en: "Cluster", zh: "聚类" })}
              </button>
            </div>
            <TaskStatus task={task} />
          </>
        )}
      </Card>
      {derived && !isClustered && <Preview result={result} derived={derived} />}
      {clusters && result.derived && (
        <>
          <h2 ref={heading} class="clusters-heading">
            {t({ en: "Clusters: ", zh: "聚类：" })}
            {t(derivedTitle(result.derived))}
          </h2>
          <ResultView
            view={clusters}
            notices={
              keepsDoubtful(result.derived) ? (
                <Notices notices={clusters.result.notices}>
                  <div class="row">
                    <button
                      type="button"
                      disabled={task.running}
                      onClick={() => clusterTheRest(result.derived as DerivedSeries)}
                    >
                      {t({ en: "Cluster again without them", zh: "排除后重新聚类" })}
                    </button>
                  </div>
                </Notices>
              ) : undefined
            }
          />
        </>
      )}
    </>
  );
}
