// Takes the long strings out of the single file's script: the engine, the readers' workers, maps and pictures.
// They are five sixths of it, and the browser would hash and parse them all before the first screen.
import { parseSync, Visitor } from "vite";

const leastLength = 10_000;

// Each is a script of its own, so the policy checks it by hash like the rest. An inline script runs as it is added.
const loader = `function __payload(name) {
  const held = document.querySelectorAll(\`script[data-piece="\${name}"]\`);
  const script = document.createElement("script");
  script.text = Array.from(held, (piece) => piece.text).join("");
  document.head.appendChild(script).remove();
  if (script.payload === undefined) throw new Error("This copy of Trajlab is damaged. 此 Trajlab 文件已损坏。");
  return script.payload;
}
`;

/** The script, which now asks for each long string by its index when it needs it, and the scripts that give them. */
export function withoutPayloads(script: string): { main: string; payloads: string[] } {
  const payloads: string[] = [];
  let [main, copied] = [loader, 0];
  function take({ start, end }: { start: number; end: number }): void {
    if (end - start < leastLength) return;
    main += `${script.slice(copied, start)} __payload(${payloads.length})`;
    payloads.push(`document.currentScript.payload = ${script.slice(start, end)};`);
    copied = end;
  }
  const tagged = new Set<object>();
  new Visitor({
    Literal: (node) => typeof node.value === "string" && take(node),
    TaggedTemplateExpression: ({ quasi }) => tagged.add(quasi),
    TemplateLiteral: (node) => node.expressions.length === 0 && !tagged.has(node) && take(node),
  }).visit(parseSync("page.js", script).program);
  return { main: main + script.slice(copied), payloads };
}
