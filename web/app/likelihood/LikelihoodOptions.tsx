// The folded options that all likelihood methods share.
import { type Criterion, choosableCriteria, criterionNames } from "../../../wasm/likelihood/recipe.ts";
import { Checkbox, NumberField, Select } from "../ui/fields.tsx";

type Test = "vlmr" | "blrt";

interface Shared {
  criterion?: Criterion;
  tests?: Test[];
  replicates?: number;
  stopEarly?: boolean;
}

export const criterionOptions = choosableCriteria.map((name) => [name, criterionNames[name]] as const);

export function LikelihoodOptions<Own extends Shared>({
  settings,
  onChange,
}: {
  settings: Own;
  onChange(settings: Own): void;
}) {
  const { criterion = "bic", tests = [], replicates, stopEarly = true } = settings;
  const set = (change: Shared) => onChange({ ...settings, ...change });
  const test = (name: Test) => ({
    value: tests.includes(name),
    onChange: (on: boolean) => set({ tests: on ? [...tests, name] : tests.filter((other) => other !== name) }),
  });
  return (
    <>
      <Checkbox
        label={{ en: "VLMR and LMR tests", zh: "VLMR 和 LMR 检验" }}
        hint={{ en: "Each k against k − 1, as in Mplus.", zh: "比较 k 类与 k − 1 类，与 Mplus 一致。" }}
        {...test("vlmr")}
      />
      <Checkbox
        label={{ en: "Bootstrap test (BLRT)", zh: "Bootstrap 似然比检验（BLRT）" }}
        hint={{ en: "Slower. You can also run it after the fit.", zh: "较慢，也可以在拟合之后再做。" }}
        {...test("blrt")}
      />
      {tests.includes("blrt") && (
        <>
          <NumberField
            label={{ en: "Bootstrap replicates", zh: "Bootstrap 重抽样次数" }}
            placeholder="100"
            min={19}
            step={1}
            value={replicates}
            onChange={(replicates) => set({ replicates })}
          />
          <Checkbox
            label={{ en: "Stop early", zh: "提前停止" }}
            hint={{ en: "Once p can no longer fall below 0.05.", zh: "当 P 值已不可能低于 0.05 时停止。" }}
            value={stopEarly}
            onChange={(stopEarly) => set({ stopEarly })}
          />
        </>
      )}
      <Select
        label={{ en: "Recommend by", zh: "推荐依据" }}
        hint={{ en: "You can switch it after the fit.", zh: "拟合之后也可以切换。" }}
        value={criterion}
        options={criterionOptions}
        onChange={(criterion) => set({ criterion })}
      />
    </>
  );
}
