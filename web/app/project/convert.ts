// Between the page's work and a project, so that the page can change without changing the file.
import type { Project } from "../../project/project.ts";
import type { Work } from "../state.ts";

export const projectOf = ({ source, data, method, settings, history, selected }: Work): Project => ({
  source,
  data,
  method,
  drafts: settings,
  analyses: history.map(({ id, result, choices, status, seconds }) => ({
    id,
    result,
    choices,
    complete: status === "done",
    seconds,
  })),
  selected,
});

export const workOf = ({ drafts, analyses, ...rest }: Project): Work => ({
  ...rest,
  settings: drafts,
  history: analyses.map(({ complete, ...entry }) => ({ ...entry, status: complete ? "done" : "stopped" })),
});
