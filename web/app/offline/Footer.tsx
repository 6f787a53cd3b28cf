import { signal } from "@preact/signals";
import { version } from "../../../package.json";
import { t } from "../preferences.ts";
import { Icon } from "../ui/Icon.tsx";
import "./footer.css";

const isOneFile = import.meta.env.MODE === "file";
const worksOffline = signal(isOneFile);

async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  worksOffline.value = true;
}

// Plain HTTP and some private windows have no service workers. The footer then makes no promise.
if (!isOneFile) addEventListener("load", () => keepForOffline().catch(() => {}));

function embeddedNotices(): string {
  const { content } = document.getElementById("notices") as HTMLTemplateElement;
  return URL.createObjectURL(new Blob([content.textContent], { type: "text/plain;charset=utf-8" }));
}

const notices = isOneFile ? embeddedNotices() : "notices.txt";

export function Footer() {
  return (
    <footer class="foot muted">
      <span>Trajlab {version}</span>
      {worksOffline.value && (
        <span class="works-offline">
          <Icon name="check" />
          {t({ en: "Works offline", zh: "可离线使用" })}
        </span>
      )}
      {!isOneFile && (
        <a
          href="trajlab.html"
          download="trajlab.html"
          data-tip={t({
            en: "All of Trajlab in one HTML file, for a computer without a network. It holds none of your data.",
            zh: "将整个 Trajlab 保存为一个 HTML 文件，可在不联网的电脑上使用。文件中不含您的数据。",
          })}
        >
          {t({ en: "Download Trajlab as one file", zh: "下载单文件离线版" })}
        </a>
      )}
      <a href={notices} target="_blank" rel="license noopener">
        {t({ en: "Licences and credits", zh: "许可与致谢" })}
      </a>
    </footer>
  );
}
