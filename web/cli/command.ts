// What a command is, and how its flags are read. A file in commands/ default-exports a Command, and main.ts finds it.
import { parseArgs } from "node:util";
import { Refusal } from "../../wasm/errors.ts";
import type { Language, Text } from "../../wasm/text.ts";

export interface Flag {
  /** What the help shows after the flag. A flag without it is a switch. */
  value?: string;
  about: Text;
}

export interface FlagGroup {
  title: Text;
  flags: Record<string, Flag>;
}

export interface Invocation {
  files: string[];
  /** Each flag's values, in order; a switch has the value "true". */
  flags: Map<string, string[]>;
  language: Language;
}

export interface Command {
  usage: string;
  about: Text;
  groups: FlagGroup[];
  /** How many files it takes. */
  files: number;
  run(invocation: Invocation): Promise<void>;
}

export const badUsage = (text: Text): Refusal => new Refusal("usage", text);

export const lastOf = ({ flags }: Invocation, name: string): string | undefined => flags.get(name)?.at(-1);

export function countIn(invocation: Invocation, flag: string): number | undefined {
  const text = lastOf(invocation, flag);
  if (text === undefined || /^[1-9]\d*$/.test(text)) return text === undefined ? text : Number(text);
  throw badUsage({
    en: `--${flag} is "${text}". Give a whole number, 1 or more.`,
    zh: `--${flag} 的值为“${text}”。请给出不小于 1 的整数。`,
  });
}

const general: FlagGroup = {
  title: { en: "General", zh: "通用" },
  flags: {
    lang: {
      value: "en|zh",
      about: { en: "language of messages and tables (default: the system's)", zh: "消息和表格的语言（默认随系统）" },
    },
    help: { about: { en: "show this help", zh: "显示帮助" } },
  },
};

export function readArguments(name: string, command: Command, args: string[], language: Language): Invocation {
  const known = new Map([...command.groups, general].flatMap(({ flags }) => Object.entries(flags)));
  const options = Object.fromEntries(
    [...known].map(([flag, { value }]) => [flag, { type: value ? "string" : "boolean" } as const]),
  );
  // Strict parsing would refuse the value in "--missing -99".
  const { tokens, positionals: files } = parseArgs({ args, options, strict: false, tokens: true });
  const flags = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = known.get(token.name);
    if (!flag)
      throw badUsage({
        en: `"trajlab ${name}" takes no option ${token.rawName}. See "trajlab ${name} --help".`,
        zh: `“trajlab ${name}”没有 ${token.rawName} 这个选项。请查看“trajlab ${name} --help”。`,
      });
    if (flag.value ? !token.value || token.value.startsWith("--") : token.value !== undefined) {
      const form = `${token.rawName} ${flag.value ?? ""}`.trim();
      throw badUsage({ en: `Write the option as: ${form}`, zh: `该选项应写成：${form}` });
    }
    flags.set(token.name, [...(flags.get(token.name) ?? []), token.value ?? "true"]);
  }
  if (files.length !== command.files)
    throw badUsage({
      en: `${files.length > command.files ? `"${files[command.files]}" is one argument too many` : "A file is missing"}. Usage: ${command.usage}`,
      zh: `${files.length > command.files ? `多了一个参数“${files[command.files]}”` : "缺少文件"}。用法：${command.usage}`,
    });
  return { files, flags, language };
}

export function helpOf({ usage, about, groups }: Command, language: Language): string {
  const sections = [...groups, general].map(({ title, flags }) => {
    const lines = Object.entries(flags).map(([name, flag]) => {
      const form = `  --${name} ${flag.value ?? ""}`;
      return `${form.padEnd(27)} ${flag.about[language]}`;
    });
    return [title[language], ...lines].join("\n");
  });
  return [usage, about[language], ...sections].join("\n\n");
}
