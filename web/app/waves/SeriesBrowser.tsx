// One series in large, all of them in small, and their tables.
import { range } from "d3-array";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { listOf } from "../../../wasm/text.ts";
import { doubtTexts } from "../../../wasm/waves/notices.ts";
import type { SeriesFit, WavesFit, WavesResult } from "../../../wasm/waves/result.ts";
import { waveName } from "../../charts/waves/waves.ts";
import { formatNumber } from "../../numbers.ts";
import { chosenK } from "../../report/registry.ts";
import type { Row } from "../../report/table.ts";
import { type Browsing, browsingOf, overviewFigure, seriesFigure, seriesPerPage } from "../../report/waves/figures.ts";
import { estimatesTable, remarksOn, seriesTable, wavesFitTable } from "../../report/waves/tables.ts";
import { terms } from "../../report/waves/words.ts";
import type { View } from "../features.ts";
import { t } from "../preferences.ts";
import { TableCard } from "../ui/DataTable.tsx";
import { Figure } from "../ui/Figure.tsx";
import { Segmented, Select } from "../ui/fields.tsx";
import { LessonLink } from "../ui/LessonLink.tsx";
import { Notices } from "../ui/Notice.tsx";

const mostInMenu = 2000;
const mostInOverview = 1000;

function Summary({ result, at, fit }: { result: WavesResult; at: number; fit: SeriesFit }) {
  const series = result.series[at];
  const doubts = fit.waves.flatMap(({ doubt }, wave) =>
    doubt
      ? [
          {
            en: `${waveName(wave + 1).en}: ${doubtTexts[doubt].en}`,
            zh: `${waveName(wave + 1).zh}${doubtTexts[doubt].zh}`,
          },
        ]
      : [],
  );
  const remarks = [...remarksOn(series, fit), ...doubts];
  const figures = [
    [terms.recommended, formatNumber(series.recommended, "integer")],
    [terms.rmse, formatNumber(fit.rmse)],
    [terms.correlation, formatNumber(fit.correlation, { decimals: 5 })],
  ] as const;
  return (
    <p class="notes">
      {[
        ...figures.map(([name, value]) => `${t(name)} ${value}`),
        ...(remarks.length > 0 ? [t(listOf(remarks))] : []),
      ].join(" · ")}{" "}
      {doubts.length > 0 && <LessonLink lesson="waves" />}
    </p>
  );
}

function PaneClicks({ svg, onPick }: { svg: SVGSVGElement; onPick(id: string): void }) {
  useEffect(() => {
    svg.onclick = ({ target }) => {
      const id = (target as Element).closest("[data-series]")?.getAttribute("data-series");
      if (id) onPick(id);
    };
  });
  return null;
}

export function SeriesBrowser({ view }: { view: View<WavesResult> }) {
  const { result, choices } = view;
  const { ids, fits } = result;
  const top = useRef<HTMLDivElement>(null);
  const k = chosenK(view);
  const fit = fits.find((each) => each.k === k) as WavesFit;
  const { series, page } = browsingOf({ result, choices });
  const large = useMemo(() => seriesFigure(result, k, series), [fit, series]);
  const overview = useMemo(() => overviewFigure(result, k, page), [fit, page]);
  const fitTable = useMemo(() => wavesFitTable(result), [fits]);
  const tables = useMemo(() => [estimatesTable(result, fit), seriesTable(result, fit)], [fit]);
  const browse = (change: Partial<Browsing>) => view.store("waves", { series, page, ...change });
  const several = ids.length > 1;
  const pages = Math.ceil(ids.length / seriesPerPage);
  const menuStart = series - (series % mostInMenu);

  function show(id: unknown): void {
    browse({ series: ids.indexOf(id as string) });
    top.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  const choosers = (
    <>
      {several && (
        <Select
          label={terms.series}
          value={series}
          options={ids.slice(menuStart, menuStart + mostInMenu).map((id, at) => [menuStart + at, id])}
          onChange={(series) => browse({ series })}
        />
      )}
      {fits.length > 1 && (
        <Segmented
          label={terms.waves}
          value={k}
          options={fits.map(({ k }) => [k, String(k)])}
          onChange={(k) => view.choose({ k })}
        />
      )}
    </>
  );
  const pager = pages > 1 && (
    <Select
      label={{ en: "Show", zh: "显示" }}
      value={page}
      options={[
        ...range(pages).map(
          (at) => [at, `${at * seriesPerPage + 1}–${Math.min(ids.length, (at + 1) * seriesPerPage)}`] as const,
        ),
        ...(ids.length <= mostInOverview ? [[-1, { en: "All", zh: "全部" }] as const] : []),
      ]}
      onChange={(page) => browse({ page })}
    />
  );
  return (
    <>
      <div ref={top} class="chosen-series">
        <Figure figure={large} showing={view} actions={choosers}>
          <Summary result={result} at={series} fit={fit.series[series]} />
        </Figure>
      </div>
      <Notices notices={fit.notices} />
      {several && (
        <Figure figure={overview} actions={pager} overlay={(svg) => <PaneClicks svg={svg} onPick={show} />} />
      )}
      <TableCard table={fitTable} isSelected={(row) => row.k === k} onSelect={(row) => view.choose({ k: row.k })} />
      {tables.map((table) => (
        <div key={table.id} class="long-table">
          <TableCard
            table={table}
            isSelected={(row) => several && row.cells[0] === ids[series]}
            onSelect={several ? (row: Row) => show(row.cells[0]) : undefined}
          />
        </div>
      ))}
    </>
  );
}
