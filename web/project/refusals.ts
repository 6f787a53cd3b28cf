import { sum } from "d3-array";
import { Refusal } from "../../wasm/errors.ts";
import { projectLimits } from "./project.ts";

export const damaged = (name: string, cause?: unknown) =>
  new Refusal(
    "project-damaged",
    {
      en: `${name} is damaged, or is not a Trajlab project. Copy or download it again, or open an earlier copy. Your open work is unchanged.`,
      zh: `${name} 已损坏，或不是 Trajlab 项目文件。请重新复制或下载，或打开较早的副本。当前的工作未受影响。`,
    },
    { cause },
  );

export const newer = (name: string) =>
  new Refusal("project-newer", {
    en: `${name} was saved by a newer version of Trajlab. Open it in the latest version. Your open work is unchanged.`,
    zh: `${name} 由较新版本的 Trajlab 保存，请使用最新版本打开。当前的工作未受影响。`,
  });

/** Saving and opening share one limit, so that whatever is saved can be opened. */
export function checkSizes(name: string, sizes: [part: string, bytes: number][]): void {
  const { unpackedBytes, textBytes, parts } = projectLimits;
  const total = sum(sizes, ([, bytes]) => bytes);
  const longText = sizes.some(([part, bytes]) => part.endsWith(".json") && bytes > textBytes);
  if (total <= unpackedBytes && sizes.length <= parts && !longText) return;
  const [gigabytes, megabytes] = [unpackedBytes / 1e9, textBytes / 1e6];
  throw new Refusal("project-too-large", {
    en: `${name} is too large. Unpacked, a project holds at most ${gigabytes} GB in ${parts} files, and ${megabytes} MB of text in one result. Save it with fewer models. Your open work is unchanged.`,
    zh: `${name} 过大。项目解压后最多为 ${gigabytes} GB、${parts} 个文件，单个结果的文本最多为 ${megabytes} MB。请删除部分模型后再保存。当前的工作未受影响。`,
  });
}
