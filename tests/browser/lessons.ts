// Opens lessons and moves their controls, for the browser test and the benchmark.
import { settled } from "./harness.ts";

export async function openLesson(site, link, options = {}) {
  const page = await site.open({ hash: `#/learn/${link}`, ...options });
  await page.locator(".finding").waitFor();
  await settled(page);
  return page;
}

/** The settings that each chart on show was drawn for. */
export const drawnSettings = (page) =>
  page
    .locator(".staged svg[data-settings]")
    .evaluateAll((charts) => charts.map((svg) => Object.fromEntries(new URLSearchParams(svg.dataset.settings))));

/**
 * Sets a control as a user's input would, and gives the milliseconds until every chart has been drawn for that
 * setting and a frame has passed.
 */
export const timeControl = (page, label, key, value) =>
  page.getByLabel(label, { exact: true }).evaluate(
    (input, [key, value]) =>
      new Promise((resolve) => {
        const staged = document.querySelector(".staged");
        const start = performance.now();
        const observer = new MutationObserver(() => {
          const charts = [...staged.querySelectorAll("svg[data-settings]")];
          if (charts.some((svg) => new URLSearchParams(svg.dataset.settings).get(key) !== value)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(staged, { childList: true, subtree: true });
        if (input.type === "radio") return input.click();
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    [key, String(value)],
  );
