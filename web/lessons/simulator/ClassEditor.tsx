import { t } from "../../app/preferences.ts";
import { useDraft } from "../../app/ui/fields.tsx";
import { Icon } from "../../app/ui/Icon.tsx";
import type { TrueClass } from "../cohort.ts";
import { letterOf } from "./run.ts";
import { classFields, classRanges, mostClasses, usualClasses } from "./settings.ts";

const headings = {
  first: { en: "Start", zh: "起点" },
  middle: { en: "Middle", zh: "中点" },
  last: { en: "End", zh: "终点" },
  weight: { en: "Size", zh: "相对人数" },
};

interface CellProps {
  field: keyof TrueClass;
  letter: string;
  value: number;
  onChange(value: number): void;
}

/** A number out of range becomes the nearest in range, and an empty cell gets its value back. */
function Cell({ field, letter, value, onChange }: CellProps) {
  const { min, max } = classRanges[field];
  const take = (input: HTMLInputElement) => {
    const taken = input.value === "" ? value : Math.min(max, Math.max(min, Math.round(input.valueAsNumber)));
    input.value = String(taken);
    onChange(taken);
  };
  return (
    <td>
      <input
        type="number"
        {...classRanges[field]}
        aria-label={`${letter}: ${t(headings[field])}`}
        ref={useDraft(String(value))}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
    </td>
  );
}

export function ClassEditor({ classes, onChange }: { classes: TrueClass[]; onChange(classes: TrueClass[]): void }) {
  const unused = usualClasses.find(
    (usual) => !classes.some(({ first, last }) => first === usual.first && last === usual.last),
  );
  return (
    <>
      <table class="class-editor">
        <thead>
          <tr>
            <td />
            {classFields.map((field) => (
              <th key={field} scope="col">
                {t(headings[field])}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {classes.map((each, at) => (
            <tr key={letterOf(at)}>
              <th scope="row">{letterOf(at)}</th>
              {classFields.map((field) => (
                <Cell
                  key={field}
                  field={field}
                  letter={letterOf(at)}
                  value={each[field]}
                  onChange={(value) => onChange(classes.with(at, { ...each, [field]: value }))}
                />
              ))}
              <td>
                <button
                  type="button"
                  class="quiet"
                  aria-label={t({ en: `Remove class ${letterOf(at)}`, zh: `删除类别 ${letterOf(at)}` })}
                  disabled={classes.length === 1}
                  onClick={() => onChange(classes.toSpliced(at, 1))}
                >
                  <Icon name="close" />
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <button
        type="button"
        disabled={classes.length === mostClasses}
        onClick={() => unused && onChange([...classes, unused])}
      >
        {t({ en: "Add a class", zh: "添加类别" })}
      </button>
    </>
  );
}
