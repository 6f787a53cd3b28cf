// The options that are folded away: variances, covariates, predictors and tests.
import { growthLimits } from "../../../wasm/growth/recipe.ts";
import { wideColumns } from "../../../wasm/study/layout.ts";
import { folded } from "../../../wasm/study/table.ts";
import { LikelihoodOptions } from "../likelihood/LikelihoodOptions.tsx";
import { Checkbox, CheckList, type Options, Select } from "../ui/fields.tsx";
import { type GrowthForm, hasResiduals, type Model, modelSetter, outcomeChoices } from "./settings.ts";

const residuals: Options<NonNullable<Model["residual"]>> = [
  ["shared", { en: "One for all", zh: "全部相同" }],
  ["byTime", { en: "One for each time", zh: "各时间点不同" }],
  ["byClass", { en: "One for each class", zh: "各类别不同" }],
  ["byClassAndTime", { en: "One for each class and time", zh: "各类别、各时间点均不同" }],
];

const covariances: Options<NonNullable<Model["covariance"]>> = [
  ["shared", { en: "The same in every class", zh: "各类别相同" }],
  ["proportional", { en: "Scaled for each class", zh: "各类别成比例" }],
  ["byClass", { en: "Free in each class", zh: "各类别自由估计" }],
];

const effects: Options<number> = Array.from({ length: growthLimits.degree + 1 }, (_, degree) => [
  degree,
  [
    { en: "Shifts the level", zh: "影响水平" },
    { en: "Shifts the level and the slope", zh: "影响水平和斜率" },
  ][degree] ?? { en: `Shifts the first ${degree + 1} terms`, zh: `影响前 ${degree + 1} 项` },
]);

/** The columns that have no other role, and any that are already chosen. */
function spareColumns({ table, data }: GrowthForm, chosen: string[]): Options<string> {
  const used = new Set([data.id ?? [], data.time ?? [], data.outcome ?? [], wideColumns(data)].flat().map(folded));
  const spare = table.columns.map(({ name }) => name).filter((name) => name && !used.has(folded(name)));
  return [...new Set([...spare, ...chosen])].map((name) => [name, name]);
}

function Variables(form: GrowthForm) {
  const { method, covariates = [], predictors = [] } = form.settings.model;
  const set = modelSetter(form);
  const names = covariates.map(({ column }) => column);
  const options = spareColumns(form, [...names, ...predictors]);
  const change = (at: number, part: object) => set({ covariates: covariates.with(at, { ...covariates[at], ...part }) });
  if (options.length === 0) return null;
  return (
    <>
      <CheckList
        label={{ en: "Covariates", zh: "协变量" }}
        hint={{
          en: "They shift the outcome itself, and may vary over time.",
          zh: "直接影响结局的取值，可以随时间变化。",
        }}
        options={options}
        value={names}
        onChange={(columns) =>
          set({
            covariates: columns.map(
              (column) => covariates[names.indexOf(column)] ?? { column, degree: 0, byClass: false },
            ),
          })
        }
      />
      {covariates.map(({ column, degree = 0, byClass = false }, at) => (
        <div key={column} class="field">
          <Select
            label={{ en: `Effect of ${column}`, zh: `${column} 的作用` }}
            value={degree}
            options={effects}
            onChange={(degree) => change(at, { degree })}
          />
          {method !== "lgm" && (
            <Checkbox
              label={{ en: `${column} acts differently by class`, zh: `${column} 的作用因类别而异` }}
              value={byClass}
              onChange={(byClass) => change(at, { byClass })}
            />
          )}
        </div>
      ))}
      {method !== "lgm" && (
        <CheckList
          label={{ en: "Predictors of class", zh: "类别的预测变量" }}
          hint={{
            en: "They change the odds of belonging to each class, and must be constant within a subject.",
            zh: "影响个体归属各类别的概率，在同一个体内必须保持不变。",
          }}
          options={options}
          value={predictors}
          onChange={(predictors) => set({ predictors })}
        />
      )}
    </>
  );
}

export function MoreOptions(form: GrowthForm) {
  const { model } = form.settings;
  const { method } = model;
  const set = modelSetter(form);
  return (
    <>
      {(method !== "gbtm" || hasResiduals(outcomeChoices(model, form.study))) && (
        <Select
          label={{ en: "Residual variance", zh: "残差方差" }}
          value={model.residual ?? "shared"}
          options={method === "lgm" ? residuals.slice(0, 2) : residuals}
          onChange={(residual) => set({ residual })}
        />
      )}
      {method === "gmm" && (
        <Select
          label={{ en: "Covariance of the random effects", zh: "随机效应的协方差" }}
          value={model.covariance ?? "shared"}
          options={covariances}
          onChange={(covariance) => set({ covariance })}
        />
      )}
      {(method === "gmm" || method === "lgm") && (
        <Checkbox
          label={{ en: "Uncorrelated random effects", zh: "随机效应互不相关" }}
          hint={{ en: "At time 0, in your own unit of time.", zh: "指在原始时间尺度的 0 时刻。" }}
          value={model.diagonal ?? false}
          onChange={(diagonal) => set({ diagonal })}
        />
      )}
      <Variables {...form} />
      {method !== "lgm" && <LikelihoodOptions {...form} />}
    </>
  );
}
