import { formatCell, formatLabel, wordsIn } from "../../web/report/format.ts";

/** The header and the rows, as text. */
export function gridOf({ columns, rows }, language) {
  const header = columns.map((column) =>
    [wordsIn(column.group ?? "", language), formatLabel(column, language)].join(" ").trim(),
  );
  return [
    header,
    ...rows.map(({ cells }) =>
      columns.map((column, at) => formatCell(at < cells.length ? cells[at] : "", column, language)),
    ),
  ];
}
