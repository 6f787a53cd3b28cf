// Every route under #/learn.
import { t } from "../app/preferences.ts";
import { route } from "../app/route.ts";
import { StepHeading } from "../app/ui/Card.tsx";
import { Sketch } from "../app/ui/Sketch.tsx";
import { lessons } from "./catalogue.ts";
import { LessonPage } from "./LessonPage.tsx";
import { Simulator } from "./simulator/Simulator.tsx";
import { simulatorSummary, simulatorTitle } from "./simulator/words.ts";
import "./lessons.css";

function Contents() {
  const detail = {
    en: "Each lesson simulates data and fits it as you watch. Its settings are in the link, so you can share what you see.",
    zh: "每一课都现场模拟数据并拟合。设置保存在链接中，可以直接分享您看到的画面。",
  };
  return (
    <>
      <StepHeading title={{ en: "Learn how the methods work", zh: "了解各种方法的原理" }} detail={detail} />
      <div class="tiles lesson-tiles">
        {[...lessons].map(([name, { sketch, title, summary }], at) => (
          <a key={name} class="tile" href={`#/learn/${name}`}>
            <Sketch paths={sketch} />
            <strong>
              {at + 1}. {t(title)}
            </strong>
            <span>{t(summary)}</span>
          </a>
        ))}
        <a class="tile" href="#/learn/simulator">
          <Sketch paths={["M4 8h56M20 3v10", "M4 20h56M46 15v10", "M4 32h56M30 27v10"]} />
          <strong>{t(simulatorTitle)}</strong>
          <span>{t(simulatorSummary)}</span>
        </a>
      </div>
    </>
  );
}

export default function Lessons() {
  const name = route.value.split("?")[0].split("/")[1];
  const lesson = lessons.get(name);
  if (name === "simulator") return <Simulator />;
  return lesson ? <LessonPage key={name} name={name} lesson={lesson} /> : <Contents />;
}
