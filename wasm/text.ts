// Everything said to a user is written in every language at once, so a missing translation is a type error.

export const languages = ["en", "zh"] as const;
export type Language = (typeof languages)[number];
export type Text = Record<Language, string>;

/** A warning or a reason: a stable code for programs, and a sentence in each language for people. */
export type Notice = Text & { code: string };

export interface Warnings {
  /** The notices' English sentences. */
  warnings: string[];
  notices: Notice[];
}

export const warningsOf = (notices: Notice[]): Warnings => ({ warnings: notices.map(({ en }) => en), notices });

/** A text that reads the same in every language, such as a column's name or a number. */
export const verbatim = (text: string): Text => ({ en: text, zh: text });

/** "a, b and c", with at most `most` items named. */
export function listOf(items: readonly (string | number | Text)[], most = 8): Text {
  const named = (language: Language) =>
    items.slice(0, most).map((item) => (typeof item === "object" ? item[language] : String(item)));
  const more = items.length - most;
  return {
    en: new Intl.ListFormat("en-GB").format(more > 0 ? [...named("en"), `${more} more`] : named("en")),
    zh: named("zh").join("、") + (more > 0 ? ` 等 ${items.length} 项` : ""),
  };
}

/** A text made by the same rule in each language. */
export const inEach = (write: (language: Language) => string): Text =>
  Object.fromEntries(languages.map((language) => [language, write(language)])) as Text;

export const separators = {
  comma: { en: ", ", zh: "，" },
  colon: { en: ": ", zh: "：" },
  semicolon: { en: "; ", zh: "；" },
  sentence: { en: " ", zh: "" },
};

export function joined(separator: Text | string, ...texts: Text[]): Text {
  const between = typeof separator === "string" ? verbatim(separator) : separator;
  return inEach((language) => texts.map((text) => text[language]).join(between[language]));
}

export const distinct = (texts: Text[]): Text[] => [...new Map(texts.map((text) => [text.en, text])).values()];

const counts = new Intl.NumberFormat("en");

/** "12,345" */
export const grouped = (count: number): string => counts.format(count);

/** "4.5%", and "5%" rather than "5.0%". */
export const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

/** A limit that the user may have set, with all its digits: "2.25%". */
export const limitPercent = (share: number): string => `${Number((100 * share).toPrecision(12))}%`;

/**
 * The value times 10 to the `power`, with further decimals where rounding would carry it across a limit that it is
 * judged by: 0.696 is not "0.70" beside "below 0.7".
 */
export function fixedBeside(value: number, decimals: number, limits: readonly number[], power = 0): string {
  const text = (value * 10 ** power).toFixed(decimals);
  const shown = Number(`${text}e-${power}`);
  const crosses = limits.some((limit) => shown < limit !== value < limit);
  return crosses && decimals < 17 ? fixedBeside(value, decimals + 1, limits, power) : text.replace(/^-(?=[0.]+$)/, "");
}

export const wholePercent = (share: number): string => `${Math.round(100 * share)}%`;

/** "1 class", "3 classes" */
export const classesIn = (k: number): Text => ({ en: `${k} class${k === 1 ? "" : "es"}`, zh: `${k} 类` });

export const numberedClass = (number: number): Text => ({ en: `Class ${number}`, zh: `类别 ${number}` });
