// Files in and out.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Words } from "../../report/table.ts";
import { t } from "../preferences.ts";
import { work } from "../state.ts";
import { useTask } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { ErrorNotice } from "./Notice.tsx";

interface FileProps {
  label: Words;
  accept?: string;
  primary?: boolean;
  onFile(file: File): void;
}

export function FileButton({ label, accept, primary, onFile }: FileProps) {
  const take = (input: HTMLInputElement) => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return (
    <label class={primary ? "button primary" : "button"}>
      <Icon name="upload" />
      {t(label)}
      <input type="file" class="unseen" accept={accept} onChange={({ currentTarget }) => take(currentTarget)} />
    </label>
  );
}

/** A place for a second file. What is dropped on it is not opened as the data. */
export function DropZone({ children, ...button }: FileProps & { children?: ComponentChildren }) {
  const [over, setOver] = useState(false);
  const claim = (event: DragEvent) => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer?.files[0]) button.onFile(event.dataTransfer.files[0]);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside serves the keyboard
    <div class={over ? "dropzone over" : "dropzone"} onDragOver={claim} onDragLeave={claim} onDrop={claim}>
      <FileButton {...button} />
      <p>{children}</p>
    </div>
  );
}

/** "visits-fits.csv", for the ending "fits.csv" while visits.xlsx is open. */
const fileName = (ending: string): string =>
  `${(work.peek()?.source.name ?? "trajlab").replace(/\.\w+$/, "")}-${ending}`;

export function saveFile(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface DownloadProps {
  label: Words;
  /** For `fileName`. */
  ending: string;
  make(): Blob | Promise<Blob>;
  kind?: "primary" | "quiet";
  /** What is downloaded, for screen readers, where the label only names a format. */
  of?: Words;
}

export function DownloadButton({ label, ending, make, kind, of }: DownloadProps) {
  const task = useTask();
  const download = () =>
    task.run({ en: "Saving", zh: "正在保存" }, async () => saveFile(await make(), fileName(ending)));
  return (
    <>
      <button
        type="button"
        class={kind}
        aria-label={of && `${t(label)}: ${t(of)}`}
        aria-busy={task.running}
        onClick={() => task.running || download()}
      >
        <Icon name="download" />
        {t(label)}
      </button>
      <ErrorNotice error={task.error.value} />
    </>
  );
}
