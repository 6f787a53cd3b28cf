// The reported fit in a few sentences, and what was said about it.
import type { ClusterFit } from "../../../../wasm/cluster/result.ts";
import { isTransition } from "../../../../wasm/kinds.ts";
import type { LikelihoodFit } from "../../../../wasm/likelihood/result.ts";
import type { Fit } from "../../../../wasm/result.ts";
import { distinct, type Text } from "../../../../wasm/text.ts";
import { formatNumber } from "../../../numbers.ts";
import type { Chosen } from "../../presenter.ts";
import { allOf, count, quoted, sentences } from "./phrases.ts";

export type AnyFit = Fit & Partial<Omit<LikelihoodFit, "starts"> & Pick<ClusterFit, "silhouette">>;

export const fitOf = ({ result, k }: Pick<Chosen, "result" | "k">) =>
  (result.fits as AnyFit[]).find((fit) => fit.k === k);

export function summaryWords(chosen: Chosen): Text {
  const { logLik, bic, entropy, silhouette, classes = [] } = fitOf(chosen) ?? {};
  const figures = allOf(
    (
      [
        [logLik, 2, { en: "a log-likelihood of", zh: "对数似然值为" }],
        [bic, 1, { en: "a BIC of", zh: "BIC 为" }],
        [entropy, 3, { en: "an entropy of", zh: "熵为" }],
        [silhouette, 3, { en: "a mean silhouette of", zh: "平均轮廓系数为" }],
      ] as const
    ).flatMap(([value, decimals, { en, zh }]) => {
      const text = formatNumber(value, { decimals });
      return typeof value === "number" ? { en: `${en} ${text}`, zh: `${zh} ${text}` } : [];
    }),
  );
  const sizes = allOf(
    classes.map(({ size }, at) => {
      const [name, share] = [chosen.names[at], formatNumber(size / chosen.result.subjects, "percent")];
      return {
        en: `${quoted(name.en).en} (n = ${count(size)}, ${share})`,
        zh: `${quoted(name.zh).zh}（n = ${count(size)}，${share}）`,
      };
    }),
  );
  const first = isTransition(chosen.result);
  return sentences(
    figures.en !== "" && { en: `The reported fit had ${figures.en}.`, zh: `所报告模型的${figures.zh}。` },
    classes.length > 1 && {
      en: `Subjects were assigned${first ? " at the first wave" : ""} to ${classes.length} classes: ${sizes.en}.`,
      zh: `研究对象${first ? "在首个时点" : ""}被归入 ${classes.length} 个类别：${sizes.zh}。`,
    },
  );
}

/** Those on exclusions are left to the table, which names nobody. */
export function remarksOn(chosen: Chosen): Text[] {
  const { reasons, notices, excluded } = chosen.result;
  const excluding = new Set(excluded.map(({ code }) => code));
  return distinct([
    ...reasons,
    ...(fitOf(chosen)?.notices ?? []),
    ...notices.filter(({ code }) => !excluding.has(code)),
  ]);
}
