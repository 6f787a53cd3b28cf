import { expect, test } from "vitest";
import { csvWithClasses } from "../../../web/table/classified.ts";
import { readTable } from "../../../web/table/read.ts";
import { data, refusalOf } from "./files.ts";

const result = {
  recipe: { data },
  ids: ["7", "007"],
  fits: [{ k: 2, assignment: [2, 1], classes: [{ posterior: [0.25, 1] }, { posterior: [0.75, 1e-30] }] }],
};

const written = async (text, k = 2) =>
  Buffer.from(await (await csvWithClasses(await readTable(text), result, k)).arrayBuffer()).toString();

test("every row keeps its own text, joined by id, and a subject who was left out has no class", async () => {
  const csv = await written(
    'id,time,y,class,note\n007,0,1.50,x,=1+1\n9,0,NA,x,"张三, 甲"\n7,0,-2,x,@sum\n007,1,3,x,-a\n',
  );
  expect(csv.split("\r\n")).toEqual([
    "\ufeffid,time,y,class,note,trajlab_class,probability_1,probability_2",
    "007,0,1.50,x,'=1+1,1,1,0",
    '9,0,NA,x,"张三, 甲",,,',
    "7,0,-2,x,'@sum,2,0.25,0.75",
    "007,1,3,x,'-a,1,1,0",
    "",
  ]);
});

test("a file with decimal commas leaves with them", async () => {
  expect(await written("id;time;y\n7;0;-1,5\n")).toContain("\r\n7;0;-1,5;2;0,25;0,75\r\n");
});

test("a distance method gives each subject's distance", async () => {
  const fits = [{ k: 1, assignment: [1, 1], classes: [{}], distance: [0.5, 2], shift: [] }];
  const file = await csvWithClasses(await readTable("id,time,y\n007,0,1\n"), { ...result, fits }, 1);
  expect(await file.text()).toBe("id,time,y,class,squared_distance\r\n007,0,1,1,2\r\n");
});

test("a transition model gives the class at each wave", async () => {
  const waves = [0, 7].map((time) => ({ time, path: [1 + time / 7], posteriors: [[1 - time / 7], [time / 7]] }));
  const fitted = {
    ...result,
    ids: ["7"],
    coding: { time: { origin: "2024-01-01" } },
    fits: [{ ...result.fits[0], waves }],
  };
  const [header, row] = (await (await csvWithClasses(await readTable("id,time,y\n7,0,1\n"), fitted, 2)).text()).split(
    "\r\n",
  );
  expect([header.split(",").slice(6, 8), row]).toEqual([
    ["class_at_2024-01-08", "probability_1_at_2024-01-08"],
    "7,0,1,1,1,0,2,0,1",
  ]);
});

test("a fit that does not exist is refused", async () => {
  expect((await refusalOf(written("id,time,y\n7,0,1\n", 3))).code).toBe("no-such-fit");
});
