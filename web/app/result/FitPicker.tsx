// The small curves of every k, with a radio button over each.
import { useId } from "preact/hooks";
import { placementsOf } from "../../charts/frame.ts";

import type { FigureSpec } from "../../report/presenter.ts";
import { chosenK } from "../../report/registry.ts";
import type { View } from "../features.ts";
import { t } from "../preferences.ts";
import { Chart } from "../ui/Chart.tsx";
import { useDraw } from "../ui/Figure.tsx";
import { Icon } from "../ui/Icon.tsx";

const titleHeight = 24;

export function FitPicker({ view, figure }: { view: View; figure: FigureSpec }) {
  const name = useId();
  const draw = useDraw({ figure, showing: view });
  const overlay = (svg: SVGSVGElement) => (
    <div role="radiogroup" aria-label={t({ en: "Fit to show", zh: "要显示的拟合" })}>
      {placementsOf(svg)
        .slice(0, figure.ks?.length)
        .map(({ left, top, width, height }, at) => {
          const k = figure.ks?.[at];
          return (
            <label
              key={k}
              class="pick"
              style={{
                left: `${left}px`,
                top: `${top - titleHeight}px`,
                width: `${width}px`,
                height: `${height + titleHeight}px`,
              }}
            >
              <input
                type="radio"
                name={name}
                aria-label={`k = ${k}`}
                checked={k === chosenK(view)}
                onChange={() => view.choose({ k })}
              />
              {k === view.result.recommended && (
                <span data-tip={t({ en: "Recommended", zh: "推荐" })}>
                  <Icon name="check" />
                </span>
              )}
            </label>
          );
        })}
    </div>
  );
  return (
    <div class="card picker" data-figure={figure.id}>
      <Chart label={figure.title} draw={draw} overlay={overlay} />
    </div>
  );
}
