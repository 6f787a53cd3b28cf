import type { ComponentChildren } from "preact";
import type { Text } from "../../../wasm/text.ts";
import type { Words } from "../../report/table.ts";
import { t } from "../preferences.ts";
import { Icon } from "./Icon.tsx";

/** An "i" that explains its neighbour on hover or focus. */
function Tip({ text }: { text: Text }) {
  return (
    <button type="button" class="tip" aria-label={t(text)} data-tip={t(text)}>
      <Icon name="info" />
    </button>
  );
}

interface CardProps {
  title?: Words;
  tip?: Text;
  /** Controls to the right of the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A step has one h1, and cards under it. Lay cards out with the classes "stack", "columns" and "row". */
export function Card({ title, tip, actions, children }: CardProps) {
  return (
    <section class="card stack">
      {title !== undefined && (
        <div class="heading">
          <h2>{t(title)}</h2>
          {tip && <Tip text={tip} />}
          <div class="row actions">{actions}</div>
        </div>
      )}
      {children}
    </section>
  );
}

/** The h1 of a step, with a line under it and controls to its right. */
export function StepHeading({
  title,
  detail,
  children,
}: {
  title: Words;
  detail?: Words;
  children?: ComponentChildren;
}) {
  return (
    <div class="heading step-heading">
      <div>
        <h1>{t(title)}</h1>
        {detail && <p class="muted">{t(detail)}</p>}
      </div>
      <div class="row actions">{children}</div>
    </div>
  );
}

/** Content that is folded away. */
export function Fold({ title, open, children }: { title: Words; open?: boolean; children: ComponentChildren }) {
  return (
    <details open={open}>
      <summary>{t(title)}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
