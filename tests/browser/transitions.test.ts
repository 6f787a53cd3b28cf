// Latent transitions and the validation panels, as a user meets them.
import { expect, test } from "vitest";
import { simulatedSymptoms } from "../../web/app/transition/symptoms.ts";
import { workload } from "../bench/workloads.ts";
import {
  accessibilityViolations,
  chooseMethod,
  download,
  dropFile,
  goToStep,
  openExample,
  pressFit,
  settled,
  tableRows,
} from "./harness.ts";
import { site } from "./site.ts";

async function press(page, name, role = "button") {
  await page.getByRole(role, { name, exact: typeof name === "string" }).click();
  await settled(page);
}

test("the example shows its transitions, and classes new pupils", async () => {
  const page = await site.open();
  await openExample(page, "symptoms");
  await page.getByRole("heading", { name: "How subjects move between 3 classes" }).waitFor();
  await press(page, "Classes in detail", "tab");
  await page.getByRole("heading", { name: "Transition matrices" }).waitFor();
  expect((await tableRows(page, "wave-shares")).map(([wave]) => wave)).toEqual([7, 8, 9, 10].map((n) => `grade ${n}`));
  expect((await tableRows(page, "stayers"))[0][0]).toBe("1. Low on all");

  await press(page, "One subject", "tab");
  await page.getByRole("searchbox").fill("S0002");
  expect(await tableRows(page, "subject-path")).toHaveLength(4);

  await press(page, "New subjects", "tab");
  await dropFile(page, "other-school.csv", simulatedSymptoms(40, 0.7), ".dropzone:visible");
  await page.locator('[data-table="scored-subjects"]').waitFor();
  expect(await tableRows(page, "scored-subjects")).toHaveLength(40);
  const { text } = await download(page.getByRole("button", { name: "One row for each subject (CSV)" }));
  expect(text.trim().split("\r\n")).toHaveLength(41);
  expect(text).toContain("class_at_9");

  await page.getByText("Type one subject's visits instead").click();
  for (const item of ["worry", "sadness", "fatigue", "no_interest"]) await page.getByLabel(`${item}, row 2`).fill("1");
  await press(page, "Find this subject's class");
  expect((await tableRows(page, "scored-subjects"))[1].slice(0, 2)).toEqual(["grade 8", "3. High on all"]);
  expect(await accessibilityViolations(page)).toEqual([]);
  expect(page.problems).toEqual([]);
});

test("irregular times are refused, with the cure", async () => {
  const page = await site.open();
  await dropFile(page, "cohort.csv", workload("cohort 60"));
  await page.waitForURL(/#\/data/);
  await chooseMethod(page, "lta");
  await pressFit(page);
  expect(await page.getByRole("alert").textContent()).toMatch(/do not form waves.*round each time/);
});

test("a fit is validated and compared, and the findings stay with it", async () => {
  const page = await site.open();
  await dropFile(page, "panel.csv", workload("panel 200"));
  await page.waitForURL(/#\/data/);
  for (const method of ["lcgm", "kmeans"]) {
    await chooseMethod(page, method);
    await pressFit(page);
  }
  await press(page, "Validation", "tab");
  await page.getByRole("radiogroup", { name: "Samples" }).getByText("500").click();
  await page.getByRole("button", { name: /^Test the stability/ }).click();
  await press(page, "Cancel");
  expect(await tableRows(page, "validation-stability")).toEqual([]);

  await page.getByRole("radiogroup", { name: "Samples" }).getByText("20").click();
  await press(page, /^Test the stability/);
  await press(page, "Cross-validate");
  await press(page, "Plot the residuals");
  expect((await tableRows(page, "validation-stability")).at(-1)[0]).toBe("Adjusted Rand index");
  expect((await tableRows(page, "validation-held-out")).length).toBeGreaterThan(3);
  await page.getByRole("heading", { name: /^Residuals of y/ }).waitFor();
  expect(await accessibilityViolations(page)).toEqual([]);

  await press(page, "Compare models", "tab");
  await press(page, "Compare the fits");
  await press(page, "Compare with the labels");
  for (const kind of ["comparison", "labels"])
    expect((await tableRows(page, `validation-${kind}-table`)).at(-1).at(-2)).toBe("200");
  expect(await page.locator('[data-table="validation-comparison-measures"] thead').textContent()).toMatch(/B: #1 LCGM/);

  await goToStep(page, "report");
  const saved = await download(page.getByRole("button", { name: /^JSON: The whole result/ }));
  const { validation, recipe } = JSON.parse(saved.text);
  expect(Object.keys(validation)).toEqual(
    expect.arrayContaining(["stability", "crossValidation", "residuals", "comparison", "labels"]),
  );
  expect(recipe.validate).toMatchObject({ stability: 20, crossValidation: 5, residuals: true, labels: "truth" });
  expect(page.problems).toEqual([]);
});
