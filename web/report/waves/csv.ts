// A derived series as a long table.
import { range } from "d3-array";
import { timeText } from "../../../wasm/study/dates.ts";
import type { DerivedSeries, WavesResult } from "../../../wasm/waves/result.ts";
import type { Rows } from "../../table/write.ts";

export function derivedRows({ recipe, coding: { time } }: WavesResult, { series, waves, lines }: DerivedSeries): Rows {
  const names = {
    transmissibility: ["transmissibility", "ln_transmissibility"],
    share: range(waves).map((at) => `share_wave_${at + 1}`),
    fitted: ["fitted"],
  }[series];
  const places = lines.flatMap((line) => line.times.map((_, at) => ({ line, at })));
  return {
    header: [recipe.data.id ?? "id", time.name, ...names],
    count: places.length,
    row(row) {
      const { line, at } = places[row];
      const values = line.values.map((each) => each[at]);
      return [
        line.id,
        timeText(time, line.times[at]),
        ...(series === "transmissibility" ? [Math.exp(values[0])] : []),
        ...values,
      ];
    },
  };
}
