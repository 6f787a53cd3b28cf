// Saving the open work as a project file, and opening one.
import { projectEnding } from "../../project/project.ts";
import { fileOpeners, openWork } from "../open.ts";
import { work } from "../state.ts";
import { opening, Task } from "../task.ts";
import { saveFile } from "../ui/files.tsx";
import { projectOf, workOf } from "./convert.ts";
import { markSaved } from "./unsaved.ts";

export const saving = new Task();

export async function saveProject(): Promise<void> {
  const current = work.peek();
  if (!current || saving.running) return;
  const activity = { en: "Saving the project", zh: "正在保存项目" };
  const file = await saving.run(activity, async ({ signal, onProgress }) => {
    const { projectFile } = await import("../../project/write.ts");
    return projectFile(projectOf(current), { signal, onProgress: (fraction) => onProgress({ activity, fraction }) });
  });
  if (!file) return;
  saveFile(file, current.source.name.replace(/\.\w+$/, "") + projectEnding);
  markSaved(current);
}

export async function openProject(file: File): Promise<void> {
  const activity = { en: `Opening ${file.name}`, zh: `正在打开 ${file.name}` };
  const project = await opening.run(activity, async ({ signal, onProgress }) => {
    const { readProject } = await import("../../project/read.ts");
    return readProject(file.name, file, { signal, onProgress: (fraction) => onProgress({ activity, fraction }) });
  });
  if (!project) return;
  const opened = workOf(project);
  openWork(opened);
  markSaved(opened);
}

// Mail programs and chat tools add ".zip" to an archive, or a number to a second copy.
fileOpeners.add((file) => {
  const claimed = /\.trajlab(?:[ .]\(?\d+\)?)?(?:\.zip)?$/i.test(file.name);
  if (claimed) openProject(file);
  return claimed;
});
