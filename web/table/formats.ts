// Files of other programs, known by their first bytes or their ending, and how to get a CSV out of each.
import { Refusal } from "../../wasm/errors.ts";
import type { Text } from "../../wasm/text.ts";

interface Format {
  kind: Text;
  cure: Text;
  start?: RegExp;
  ending?: RegExp;
}

const saveAs: Text = {
  en: "Open it in your spreadsheet program and save it as .xlsx or CSV, without a password.",
  zh: "请在表格软件中打开，并另存为不带密码的 .xlsx 或 CSV 文件。",
};
const unpack: Format = {
  kind: { en: "an archive", zh: "压缩包" },
  cure: { en: "Unpack it, and use the CSV or .xlsx file inside.", zh: "请先解压，再使用其中的 CSV 或 .xlsx 文件。" },
  start: /^(?:1f8b|377abcaf|52617221)/,
};

const hexOf = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const spelt = (text: string) => hexOf(new TextEncoder().encode(text));

const formats: Format[] = [
  {
    kind: { en: "an SPSS file", zh: " SPSS 文件" },
    cure: {
      en: "In SPSS, choose File > Export > CSV Data, and use that file.",
      zh: "请在 SPSS 中选择“文件 > 导出 > CSV 数据”，再使用导出的文件。",
    },
    start: new RegExp(`^${spelt("$FL")}3[23]`),
    ending: /\.(?:sav|zsav|por)$/i,
  },
  {
    kind: { en: "a Stata file", zh: " Stata 文件" },
    cure: {
      en: 'In Stata, run: export delimited using "data.csv"',
      zh: '请在 Stata 中运行：export delimited using "data.csv"',
    },
    start: new RegExp(`^(?:${spelt("<stata_dta>")}|(?:6[89ce]|7[1-3])0[12]0100)`),
    ending: /\.dta$/i,
  },
  {
    kind: { en: "a SAS file", zh: " SAS 文件" },
    cure: {
      en: 'In SAS, run: proc export data=mydata outfile="data.csv" dbms=csv; run;',
      zh: '请在 SAS 中运行：proc export data=mydata outfile="data.csv" dbms=csv; run;',
    },
    start: new RegExp(`^(?:0{24}c2ea8160|${spelt("HEADER RECORD*******")})`),
    ending: /\.(?:sas7bdat|xpt)$/i,
  },
  {
    kind: { en: "an R file", zh: " R 数据文件" },
    cure: { en: 'In R, run: write.csv(mydata, "data.csv")', zh: '请在 R 中运行：write.csv(mydata, "data.csv")' },
    ending: /\.(?:rds|rdata|rda)$/i,
  },
  {
    kind: { en: "an older or password-protected Excel file", zh: "旧版或带密码的 Excel 文件" },
    cure: saveAs,
    start: /^d0cf11e0/,
  },
  {
    kind: { en: "a spreadsheet of another kind", zh: "其他格式的表格文件" },
    cure: saveAs,
    ending: /\.(?:ods|numbers|xlsb)$/i,
  },
  {
    kind: { en: "a document", zh: "文档" },
    cure: {
      en: "Copy its table into a spreadsheet, and save that as .xlsx or CSV.",
      zh: "请把其中的表格复制到表格软件中，再另存为 .xlsx 或 CSV 文件。",
    },
    start: new RegExp(
      `^(?:efbbbf)?(?:${["%PDF", "<html", "<!DOCTYPE", "<!doctype", "<?xml", "<table"].map(spelt).join("|")})`,
    ),
    ending: /\.docx$/i,
  },
  {
    kind: { en: "a JSON file", zh: " JSON 文件" },
    cure: { en: "Use the data as CSV or .xlsx.", zh: "请使用 CSV 或 .xlsx 格式的数据。" },
    ending: /\.(?:json|jsonl|geojson)$/i,
  },
  unpack,
];

const refusalOf = (name: string, { kind, cure }: Format) =>
  new Refusal("file-format", {
    en: `${name} is ${kind.en}, which Trajlab does not read. ${cure.en}`,
    zh: `${name} 是${kind.zh}，Trajlab 无法直接读取。${cure.zh}`,
  });

export function refuseOtherFormats(name: string, bytes: Uint8Array): void {
  const head = hexOf(bytes.subarray(0, 32));
  const format = formats.find(({ start, ending }) => start?.test(head) || ending?.test(name));
  if (format) throw refusalOf(name, format);
}

export const isZip = (bytes: Uint8Array): boolean => hexOf(bytes.subarray(0, 4)) === "504b0304";

export const notAWorkbook = (name: string): Refusal => refusalOf(name, unpack);
