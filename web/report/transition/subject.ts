import type { StudySummary } from "../../../wasm/result.ts";
import type { Text } from "../../../wasm/text.ts";
import type { WaveStates } from "../../../wasm/transition/result.ts";
import { classCell } from "../names.ts";
import type { ReportTable } from "../table.ts";
import { waveLabel } from "./words.ts";

export const subjectPathTable = (
  { ids, coding, waves }: Pick<StudySummary, "ids" | "coding"> & { waves: WaveStates[] },
  subject: number,
  names: Text[],
): ReportTable => ({
  id: "subject-path",
  title: { en: `The path of subject ${ids[subject]}`, zh: `个体 ${ids[subject]} 的转变路径` },
  columns: [
    { label: { en: "Wave", zh: "时点" } },
    { label: { en: "Likeliest path", zh: "最可能路径" } },
    ...names.map((_, at) => ({
      label: String(at + 1),
      group: { en: "Probability of class", zh: "属于各类别的概率" },
      format: { decimals: 3 },
    })),
  ],
  rows: waves.map(({ time, path, posteriors }) => ({
    cells: [waveLabel({ coding }, time), classCell(names, path[subject] - 1), ...posteriors.map((all) => all[subject])],
  })),
  notes: [
    {
      en: "The likeliest path is judged as a whole, so at one wave it may not take the likeliest class. At a missed wave, the class is inferred from the others.",
      zh: "最可能路径是就整条路径而言的，在个别时点上未必是概率最大的类别。缺访时点的类别由其他时点推断。",
    },
  ],
});
