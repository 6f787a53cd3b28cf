import { t } from "../app/preferences.ts";
import { Fold } from "../app/ui/Card.tsx";
import { type AnyLesson, lessons } from "./catalogue.ts";
import { type Control, questionOf, readLink } from "./controls.ts";
import { useAnswer, useLink } from "./live.ts";
import { OpenInTool } from "./OpenInTool.tsx";
import { Staged } from "./Staged.tsx";
import { ControlField, NewSample } from "./Widgets.tsx";

function Neighbours({ name }: { name: string }) {
  const names = [...lessons.keys()];
  return (
    <nav class="row actions lesson-nav" aria-label={t({ en: "Lessons", zh: "课程" })}>
      <a href="#/learn">{t({ en: "All lessons", zh: "全部课程" })}</a>
      {[...lessons.values()].map(({ title }, at) => (
        <a
          key={names[at]}
          href={`#/learn/${names[at]}`}
          aria-label={`${at + 1}. ${t(title)}`}
          aria-current={names[at] === name ? "page" : undefined}
          data-tip={t(title)}
        >
          {at + 1}
        </a>
      ))}
    </nav>
  );
}

export function LessonPage({ name, lesson }: { name: string; lesson: AnyLesson }) {
  const controls = lesson.controls as Record<string, Control>;
  const [values, change] = useLink((query) => readLink(lesson.controls, query));
  const live = useAnswer(lesson.run, values, questionOf(controls, values));
  return (
    <article class="lesson">
      <div class="heading">
        <h1>{t(lesson.title)}</h1>
        <Neighbours name={name} />
      </div>
      <div class="stack lesson-text">
        {lesson.text.map((paragraph) => (
          <p key={paragraph.en}>{t(paragraph)}</p>
        ))}
      </div>
      <section class="card stack lesson-stage">
        <div class="lesson-controls">
          {Object.entries(controls).map(([key, control]) => (
            <ControlField key={key} control={control} value={values[key]} onChange={(to) => change({ [key]: to })} />
          ))}
        </div>
        <Staged live={live} charts={lesson.charts} finding={lesson.finding} />
      </section>
      <div class="stack lesson-task">
        <section class="stack question">
          <h2>{t({ en: "Try it", zh: "试一试" })}</h2>
          <p>{t(lesson.question)}</p>
          <Fold title={{ en: "Answer", zh: "参考答案" }}>
            <p>{t(lesson.solution)}</p>
          </Fold>
        </section>
        <div class="row">
          <NewSample seed={values.seed} onChange={(seed) => change({ seed })} />
          <OpenInTool name={`lesson-${name}`} seed={values.seed} dataset={() => lesson.dataset(values)} />
        </div>
      </div>
    </article>
  );
}
