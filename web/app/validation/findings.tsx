// What the panels share: running a part of the validation, keeping it on the result, and showing it.
import { Refusal } from "../../../wasm/errors.ts";
import type { ClassResult, Result } from "../../../wasm/methods.ts";
import { withPool } from "../../../wasm/pool/pool.ts";
import { parseWith } from "../../../wasm/recipe/parse.ts";
import type { Study } from "../../../wasm/study/study.ts";
import { warningsOf } from "../../../wasm/text.ts";
import type { Fitted } from "../../../wasm/validation/fitted.ts";
import { type ValidateRecipe, validateSchema } from "../../../wasm/validation/recipe.ts";
import type { ValidationResult } from "../../../wasm/validation/result.ts";
import { validateFitted } from "../../../wasm/validation/run.ts";
import type { Showing } from "../../report/presenter.ts";
import { chosenK } from "../../report/registry.ts";
import type { View } from "../features.ts";
import { t } from "../preferences.ts";
import { Items, useItems } from "../result/Items.tsx";
import type { TaskOptions } from "../task.ts";
import { Notice } from "../ui/Notice.tsx";

export const fittedOf = ({ result, study }: Showing): Fitted => ({
  result: result as ClassResult,
  study: study as Study,
});

export function keep(view: View, parts: Partial<ValidationResult>): void {
  view.update((now) => ({ ...now, validation: { ...now.validation, ...parts, ...warningsOf([]) } }) as Result);
}

/** Runs these parts on the fit on show. The result's recipe gains them, so that it repeats the analysis. */
export async function runParts(view: View, wanted: ValidateRecipe, { signal, onProgress }: TaskOptions): Promise<void> {
  const k = wanted.crossValidation ? {} : { k: chosenK(view) };
  const spec = parseWith(validateSchema, { ...wanted, ...k });
  const found = await withPool({ signal }, (pool) =>
    validateFitted(fittedOf(view), view.table, spec, { pool, progress: onProgress }),
  );
  const [reason] = found.notices;
  if (reason) throw new Refusal(reason.code, reason);
  keep(view, found);
  view.update((now) => {
    const { recipe } = now as ClassResult;
    // A recipe validates one k, so the parts that were run on another drop out of it.
    const { k, crossValidation } = recipe.validate ?? {};
    const earlier = (spec.k ?? k) === k ? recipe.validate : { crossValidation };
    return { ...now, recipe: { ...recipe, validate: { ...earlier, ...spec } } } as Result;
  });
}

/** The figures and tables whose ids start with `prefix`. `k` is the fit that they are about. */
export function Findings({ view, prefix, k }: { view: View; prefix: string; k?: number }) {
  const { figures, tables } = useItems(view);
  const own = <Item extends { id: string }>(items: Item[]) => items.filter(({ id }) => id.startsWith(prefix));
  if (own(figures).length + own(tables).length === 0) return null;
  return (
    <>
      {k !== undefined && k !== chosenK(view) && (
        <Notice tone="warning">
          {t({
            en: `What follows is for the fit with k = ${k}, not the one shown above. Run it again to bring it up to date.`,
            zh: `以下结果对应 k = ${k} 的模型，而非上方所示的模型。请重新运行以更新。`,
          })}
        </Notice>
      )}
      <Items showing={view} figures={own(figures)} tables={own(tables)} />
    </>
  );
}
