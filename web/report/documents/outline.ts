// Collects a report's blocks in one language, and numbers its tables and figures.
import type { Language, Text } from "../../../wasm/text.ts";
import type { Look } from "../../charts/options.ts";
import { wordsIn } from "../format.ts";
import type { FigureSpec, Showing } from "../presenter.ts";
import { optionsFor } from "../registry.ts";
import type { ReportTable, Words } from "../table.ts";
import type { Locate } from "./checklist.ts";
import { type Block, figureWidth } from "./model.ts";

export interface Style {
  language: Language;
  theme: Exclude<Look["theme"], "dark">;
  credit?: Text;
}

const kindNames = { table: { en: "Table", zh: "表" }, figure: { en: "Figure", zh: "图" } };

export class Outline {
  readonly blocks: Block[] = [];
  #style: Style;
  #numbered: { kind: keyof typeof kindNames; keys: unknown[]; label: Text }[] = [];

  constructor(style: Style) {
    this.#style = style;
  }

  heading(level: 1 | 2, text: Words): void {
    this.blocks.push({ kind: "heading", level, text: this.#say(text) });
  }

  paragraphs(...texts: Text[]): void {
    for (const text of texts) if (text.en) this.blocks.push({ kind: "paragraph", text: this.#say(text) });
  }

  list(items: Text[]): void {
    if (items.length > 0) this.blocks.push({ kind: "list", items: items.map((item) => this.#say(item)) });
  }

  code(text: string): void {
    this.blocks.push({ kind: "code", text });
  }

  table(table: ReportTable & { topic?: string }): void {
    this.blocks.push({ kind: "table", ...this.#number("table", table), table });
  }

  figure(figure: FigureSpec & { topic?: string }, showing: Showing): void {
    let drawn: Promise<SVGSVGElement> | undefined;
    const draw = (document: Document) => {
      const look = { ...this.#style, document, width: figureWidth };
      drawn ??= Promise.resolve(figure.draw(optionsFor(showing, look, figure.k)));
      return drawn;
    };
    const explanation = this.#say(figure.explanation);
    this.blocks.push({ kind: "figure", ...this.#number("figure", figure), explanation, draw });
  }

  locate: Locate = (kind, ...wanted) =>
    this.#numbered
      .filter((each) => each.kind === kind && wanted.some((key) => each.keys.includes(key)))
      .map(({ label }) => label);

  #say(words: Words): string {
    return wordsIn(words, this.#style.language);
  }

  #number(kind: keyof typeof kindNames, { id, title, topic }: { id: string; title: Text; topic?: string }) {
    const number = this.#numbered.filter((each) => each.kind === kind).length + 1;
    const label = { en: `${kindNames[kind].en} ${number}`, zh: `${kindNames[kind].zh} ${number}` };
    this.#numbered.push({ kind, keys: [id, topic], label });
    const name = `${kind}-${String(number).padStart(2, "0")}-${id.replace(/[^\w-]/g, "")}`;
    return { label: this.#say(label), title: this.#say(title), name };
  }
}
