import { Refusal } from "../errors.ts";
import type { DataSpec } from "../recipe/data.ts";
import type { Text } from "../text.ts";

export interface Answer {
  label: Text;
  /** To be merged into the recipe's `data`. */
  data: DataSpec;
}

/** A refusal that one of a few settings would cure. The page offers the answers as buttons. */
export class Question extends Refusal {
  /** The cause alone, without the options that a program would set. */
  readonly finding: Text;
  readonly answers: Answer[];

  constructor(code: string, finding: Text, answers: Answer[]) {
    const settings = answers.map(({ label, data }) => {
      const [option, value] = Object.entries(data)[0];
      const setting = `data.${option} = ${JSON.stringify(value)}`;
      return { en: `${label.en} (${setting})`, zh: `${label.zh}（${setting}）` };
    });
    super(code, {
      en: `${finding.en} Choose: ${settings.map(({ en }) => en).join("; or ")}.`,
      zh: `${finding.zh}请选择：${settings.map(({ zh }) => zh).join("；或")}。`,
    });
    this.finding = finding;
    this.answers = answers;
  }
}
