// Settings that live in the link, and the engine's answer to them.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { route } from "../app/route.ts";
import { type Values, writeLink } from "./controls.ts";
import type { RunOptions } from "./lesson.ts";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Browsers refuse a page that rewrites its address at every tick of a slider.
const addressDelay = 150;
const partialInterval = 120;

export function useLink<Own extends Values>(read: (query: string) => Own): [Own, (change: Partial<Own>) => void] {
  const [page, query = ""] = route.value.split("?");
  const values = useMemo(() => read(query), [query]);
  useEffect(() => {
    const write = () => {
      if (location.hash.split("?")[0] === `#/${page}`) history.replaceState(null, "", `#/${page}?${writeLink(values)}`);
    };
    const timer = setTimeout(write, addressDelay);
    return () => clearTimeout(timer);
  }, [values]);
  const change = (changed: Partial<Own>) => {
    route.value = `${page}?${writeLink({ ...read(route.peek().split("?")[1] ?? ""), ...changed })}`;
  };
  return [values, change];
}

export interface Live<Own, Answer> {
  /** The latest answer with the settings that it belongs to. While `waiting`, those are earlier settings. */
  shown?: { answer: Answer; values: Own };
  waiting: boolean;
  /** More of this answer is to come. */
  growing: boolean;
  error?: unknown;
}

/** A new `question` cancels the work on the one before, whose answer is never shown. */
export function useAnswer<Own, Answer>(
  run: (values: Own, options: RunOptions<Answer>) => Promise<Answer>,
  values: Own,
  question: string,
): Live<Own, Answer> {
  const [got, setGot] = useState<{ question: string; answer?: Answer; growing?: true; error?: unknown }>();
  // A layout effect, since a plain one would wait for the next frame.
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const settle = (outcome: object) => signal.aborted || setGot({ question, ...outcome });
    let due = 0;
    const onPartial = (answer: Answer) => {
      if (performance.now() < due) return;
      due = reducedMotion.matches ? Number.POSITIVE_INFINITY : performance.now() + partialInterval;
      settle({ answer, growing: true });
    };
    run(values, { signal, onPartial }).then(
      (answer) => settle({ answer }),
      (error) => settle({ error }),
    );
    return () => controller.abort();
  }, [question]);

  const waiting = got?.question !== question;
  const shown = useRef<Live<Own, Answer>["shown"]>(undefined);
  if (!waiting && (shown.current?.answer !== got.answer || shown.current?.values !== values))
    shown.current = got.answer === undefined ? undefined : { answer: got.answer, values };
  return { shown: shown.current, waiting, growing: got?.growing === true, error: waiting ? undefined : got.error };
}
