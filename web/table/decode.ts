import { Refusal } from "../../wasm/errors.ts";

const encodings = ["UTF-8", "GB18030", "Big5", "Windows-1252", "UTF-16LE", "UTF-16BE"];

const detected = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"];

export async function decode(
  name: string,
  bytes: Uint8Array,
  chosen?: string,
): Promise<{ text: string; encoding: string }> {
  const { getBOMEncoding, labelToName, legacyHookDecode } = await import("@exodus/bytes/encoding.js");
  const label =
    chosen ??
    (await import("jschardet")).chardet.detect(bytes, { includeEncodings: detected, maxBytes: bytes.length + 1 })
      .encoding;
  if (label === null)
    throw new Refusal("not-text", {
      en: `${name} is not a text file that Trajlab can read. Save it as CSV (UTF-8) or .xlsx. UTF-16 needs its byte-order mark, or the encoding option.`,
      zh: `${name} 不是 Trajlab 能读取的文本文件。请另存为 CSV（UTF-8）或 .xlsx 文件。UTF-16 文件须带字节顺序标记（BOM），或指定 encoding 选项。`,
    });
  const encoding = labelToName(getBOMEncoding(bytes) ?? label);
  if (!encoding || encoding === "replacement")
    throw new Refusal("encoding", {
      en: `There is no encoding "${label}". Use one such as ${encodings.join(", ")}.`,
      zh: `没有名为“${label}”的编码。可选的编码有 ${encodings.join("、")} 等。`,
    });
  return { text: legacyHookDecode(bytes, encoding), encoding: label === "ascii" ? "UTF-8" : encoding };
}
