import { summarise } from "./analysis.js";

const input = document.querySelector("input") as HTMLInputElement;
input.onchange = async () => {
  const summary = await summarise((input.files as FileList)[0]).catch(String);
  document.body.append(Object.assign(document.createElement("output"), { value: JSON.stringify(summary) }));
};
