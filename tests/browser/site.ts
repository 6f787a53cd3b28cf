// The site of the test file that imports this. It closes when that file's tests end.
import { afterAll } from "vitest";
import { startSite } from "./harness.ts";

export const site = await startSite();
afterAll(site.close);
