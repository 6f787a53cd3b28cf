// A small grid in which one new subject's visits are typed.
import { range } from "d3-array";
import { useState } from "preact/hooks";
import type { ClassResult } from "../../../wasm/methods.ts";
import { tableOf } from "../../../wasm/study/columns.ts";
import type { Table } from "../../../wasm/study/table.ts";
import { t } from "../preferences.ts";
import "./validation.css";
import { timeText } from "../../../wasm/study/dates.ts";

const blankRows = 4;

/** `onScore` gets a long table of the typed cells, with the time first. */
export function TypedSubject({ result, onScore }: { result: ClassResult; onScore(table: Table): void }) {
  const { time, outcomes, covariates, predictors } = result.coding;
  const names = [
    ...new Set([
      time.name,
      ...outcomes.map(({ name }) => name),
      ...[...covariates, ...predictors].map(({ column }) => column),
    ]),
  ];
  const waves = "waves" in result ? result.waves : undefined;
  const [rows, setRows] = useState<string[][]>(
    () => waves?.map((wave) => [timeText(time, wave)]) ?? range(blankRows).map(() => []),
  );
  const type = (row: number, column: number, text: string) =>
    setRows(
      rows.with(
        row,
        names.map((_, at) => (at === column ? text : (rows[row][at] ?? ""))),
      ),
    );

  function submit(event: Event): void {
    event.preventDefault();
    const cells = names.map((name, at) => [name, rows.map((row) => row[at]?.trim() || null)]);
    const table = tableOf(t({ en: "the typed visits", zh: "手动输入的数据" }), Object.fromEntries(cells));
    // Messages count the rows as the grid does.
    onScore({ ...table, fileRows: table.fileRows.map((_, row) => row + 1) });
  }

  const hints = (name: string) => outcomes.find((outcome) => outcome.name === name)?.levels?.join(" / ");
  return (
    <form class="stack" onSubmit={submit}>
      <div class="scroller">
        <table class="typed">
          <thead>
            <tr>
              {names.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {names.map((name, column) => (
                  <td key={name}>
                    <input
                      type="text"
                      aria-label={t({ en: `${name}, row ${row + 1}`, zh: `${name}，第 ${row + 1} 行` })}
                      placeholder={column === 0 && time.origin ? "YYYY-MM-DD" : hints(name)}
                      value={cells[column] ?? ""}
                      onInput={({ currentTarget }) => type(row, column, currentTarget.value)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="row">
        <button type="submit" class="primary">
          {t({ en: "Find this subject's class", zh: "判断该个体的类别" })}
        </button>
        {!waves && (
          <button type="button" onClick={() => setRows([...rows, []])}>
            {t({ en: "Add a visit", zh: "添加一次随访" })}
          </button>
        )}
      </div>
    </form>
  );
}
