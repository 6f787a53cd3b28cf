// Messages and progress go to standard error, so that standard output holds the result alone.
import type { Progress } from "../../wasm/method.ts";
import { type Language, type Text, wholePercent } from "../../wasm/text.ts";

/** A user's text cannot move the cursor or break a line. */
export const printable = (text: string): string => text.replaceAll(/\p{Cc}/gu, " ");

export class Messages {
  readonly #language: Language;
  readonly #quiet: boolean;
  #shownAt = performance.now();
  #hasLine = false;

  constructor(language: Language, quiet: boolean) {
    this.#language = language;
    this.#quiet = quiet;
  }

  say(text: Text): void {
    this.clear();
    if (!this.#quiet) console.error(printable(text[this.#language]));
  }

  /** One line that is rewritten on a terminal; in a log, a new line every few seconds. */
  progress({ activity, fraction }: Progress): void {
    const { isTTY } = process.stderr;
    if (this.#quiet || performance.now() - this.#shownAt < (isTTY ? 100 : 3000)) return;
    this.#shownAt = performance.now();
    this.clear();
    process.stderr.write(`${printable(activity[this.#language])} ${wholePercent(fraction)}${isTTY ? "" : "\n"}`);
    this.#hasLine = isTTY;
  }

  clear(): void {
    if (this.#hasLine) process.stderr.write("\r\x1b[K");
    this.#hasLine = false;
  }
}
