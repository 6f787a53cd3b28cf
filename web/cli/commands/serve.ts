import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { Refusal } from "../../../wasm/errors.ts";
import { badUsage, type Command, type Invocation, lastOf } from "../command.ts";

const loopback = "127.0.0.1";
const usualPort = 4173;

async function run(invocation: Invocation): Promise<void> {
  const asked = lastOf(invocation, "port") ?? String(usualPort);
  if (!/^\d+$/.test(asked) || Number(asked) > 65_535)
    throw badUsage({
      en: `--port is "${asked}". Give a whole number from 0 to 65535.`,
      zh: `--port 的值为“${asked}”。请给出 0 到 65535 之间的整数。`,
    });
  // The script is dist/lib/cli.js, often reached through a link.
  const page = join(realpathSync(process.argv[1]), "../../page");
  if (!existsSync(join(page, "index.html")))
    throw new Refusal("not-built", {
      en: 'The page is not built. Run "npm run build".',
      zh: "页面尚未构建。请运行“npm run build”。",
    });

  // `dev` looks each file up when asked, so a rebuilt page is served at once.
  const server = createServer(sirv(page, { dev: true, etag: true })).listen(Number(asked), loopback);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Refusal("port", {
      en: `Port ${asked} is ${code === "EADDRINUSE" ? "in use" : `not available (${code})`}. Choose another with --port.`,
      zh: `端口 ${asked} ${code === "EADDRINUSE" ? "已被占用" : `不可用（${code}）`}。请用 --port 另选一个。`,
    });
  });
  const address = `http://${loopback}:${(server.address() as AddressInfo).port}/`;
  console.log(
    { en: `Trajlab is at ${address} (Ctrl+C stops it)`, zh: `Trajlab 已启动：${address} （按 Ctrl+C 停止）` }[
      invocation.language
    ],
  );
}

export default {
  usage: "trajlab serve [--port N]",
  about: { en: "Serves the page to this computer alone.", zh: "启动页面，仅限本机访问。" },
  groups: [
    {
      title: { en: "Options", zh: "选项" },
      flags: {
        port: {
          value: "N",
          about: { en: `default ${usualPort}; 0 takes a free one`, zh: `端口，默认 ${usualPort}；0 表示自动选择` },
        },
      },
    },
  ],
  files: 0,
  run,
} satisfies Command;
