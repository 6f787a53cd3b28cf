import { openAndFit } from "../app/open.ts";
import { t } from "../app/preferences.ts";
import { csvOf, type Dataset } from "./dataset.ts";

export function OpenInTool({ name, seed, dataset }: { name: string; seed: number; dataset(): Dataset }) {
  const open = () => {
    const { columns, recipe } = dataset();
    const credit = { en: `Simulated data, from seed ${seed}.`, zh: `模拟数据，随机种子为 ${seed}。` };
    openAndFit({ name: `${name}.csv`, bytes: new TextEncoder().encode(csvOf(columns)), credit }, recipe);
  };
  return (
    <button type="button" onClick={open}>
      {t({ en: "Open in the main tool", zh: "在主工具中打开" })}
    </button>
  );
}
