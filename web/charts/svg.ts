// Small pieces for drawing SVG by hand.
export const fontSize = 13;
export const fontFamily = 'Arial, Helvetica, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

type Attributes = Record<string, string | number | undefined>;

/** Children that are strings become text, never markup. */
export function element(document: Document, name: string, attributes: Attributes, ...children: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** An estimate, since text cannot be measured outside a browser. */
export const textWidth = (text: string, size = fontSize): number =>
  [...text].reduce(
    (width, letter) =>
      width + (letter > "\u2e7f" ? 1 : /[A-Z%mw]/.test(letter) ? 0.78 : /[ fijlrt.,:()]/.test(letter) ? 0.33 : 0.57),
    0,
  ) * size;

/** Cuts a text to a width, with an ellipsis. */
export function shorten(text: string, width: number, size = fontSize): string {
  if (textWidth(text, size) <= width) return text;
  const letters = [...text].slice(0, 300);
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size) > width) letters.pop();
  return `${letters.join("")}…`;
}

/** Breaks a text into lines, at spaces or between Chinese characters. */
export function wrapped(text: string, width: number, size = fontSize): string[] {
  const lines: string[] = [];
  for (const word of text.match(/[\u2e80-\uffff][，。；：）”]?\s*|[^\s\u2e80-\uffff]+\s*/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && textWidth(last + word.trimEnd(), size) <= width) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines;
}

export const firstSentence = (text: string): string => text.split(/(?<=\.) |(?<=。)/)[0];

/** The text of an SVG file. Control characters from a user's file are not allowed in XML. */
export const svgText = (svg: SVGSVGElement): string =>
  (globalThis.XMLSerializer ? new XMLSerializer().serializeToString(svg) : svg.outerHTML).replace(
    /(?![\t\n\r])\p{Cc}/gu,
    "",
  );
