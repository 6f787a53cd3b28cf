// Each figure and table of a result as a file, and the recipe and the result themselves.
import type { Showing } from "../../report/presenter.ts";
import { figuresOf, fitTableOf, nestedOf, tablesOf } from "../../report/registry.ts";
import type { Downloads, View } from "../features.ts";
import { t } from "../preferences.ts";
import { Card } from "../ui/Card.tsx";
import { TableDownload } from "../ui/DataTable.tsx";
import { exportLook, FigureDownloads } from "../ui/Figure.tsx";
import { Segmented } from "../ui/fields.tsx";
import { DownloadButton } from "../ui/files.tsx";

const partsOf = (view: View): Showing[] => [view, nestedOf(view)].filter((part) => part !== undefined);

function Figures({ view }: { view: View }) {
  const look = exportLook.value;
  return (
    <Card
      title={{ en: "Figures", zh: "图形" }}
      tip={{
        en: "SVG stays sharp at any size and can be edited. PNG is 300 dpi. Both include the legend, and these settings hold for every figure you save.",
        zh: "SVG 可任意缩放并可编辑，PNG 为 300 dpi。两者均含图例；此处的设置适用于保存的所有图形。",
      }}
    >
      <div class="row">
        <Segmented
          label={{ en: "Ink", zh: "配色" }}
          value={look.theme}
          options={[
            ["light", { en: "Colour", zh: "彩色" }],
            ["grey", { en: "Greyscale", zh: "灰度" }],
          ]}
          onChange={(theme) => (exportLook.value = { ...look, theme })}
        />
        <Segmented
          label={{ en: "Width", zh: "宽度" }}
          value={look.width}
          options={[
            [530, "14 cm"],
            [720, "19 cm"],
            [1060, "28 cm"],
          ]}
          onChange={(width) => (exportLook.value = { ...look, width })}
        />
      </div>
      <ul class="downloads">
        {partsOf(view).flatMap((showing, part) =>
          figuresOf(showing).map((figure) => (
            <li key={`${part}-${figure.id}`}>
              <span>{t(figure.title)}</span>
              <FigureDownloads figure={figure} showing={showing} />
            </li>
          )),
        )}
      </ul>
    </Card>
  );
}

function Tables({ view }: { view: View }) {
  const tables = partsOf(view).flatMap((showing) => [fitTableOf(showing.result) ?? [], tablesOf(showing)].flat());
  const json = (value: unknown, indent?: number) => () =>
    new Blob([JSON.stringify(value, null, indent)], { type: "application/json" });
  const recipe = { en: "The recipe, to run this analysis again", zh: "分析方案（用于重复本次分析）" };
  const result = { en: "The whole result, for programs", zh: "完整结果（供程序读取）" };
  return (
    <Card title={{ en: "Tables", zh: "表格" }}>
      <ul class="downloads">
        {tables.map((table) => (
          <li key={`${table.id}-${table.title.en}`}>
            <span>{t(table.title)}</span>
            <TableDownload table={table} />
          </li>
        ))}
        <li>
          <span>{t(recipe)}</span>
          <DownloadButton
            kind="quiet"
            label="JSON"
            of={recipe}
            ending="recipe.json"
            make={json(view.result.recipe, 2)}
          />
        </li>
        <li>
          <span>{t(result)}</span>
          <DownloadButton kind="quiet" label="JSON" of={result} ending="result.json" make={json(view.result)} />
        </li>
      </ul>
    </Card>
  );
}

export default [
  { order: 20, Component: Figures },
  { order: 30, Component: Tables },
] satisfies Downloads[];
